"""Measure colour faces from the grey `orl-varied`, on London's 102 neutral faces."""

import numpy as np
from skimage.color import rgb2lab
from skimage.metrics import structural_similarity

from benchmarks.london import FEWEST, LIGHTS
from benchmarks.report import table
from pca_core import fit, load_dataset
from pca_core.arrays import Array, Floats, to_pixels
from pca_core.datasets.varied import USUAL_K
from pca_core.faces.alignment import frame_of
from pca_core.images.by_channel import cut_channels, rebuilt_from
from pca_core.images.channels import in_grey
from pca_core.images.tone import cut

PEOPLE = 102


def quality() -> None:
    basis = load_dataset("orl-varied")
    model, frame = fit(basis.images), frame_of(basis)
    london = load_dataset("london-aligned", colour=True)
    labels = london.labels["ethnicity"][:PEOPLE]
    groups = [name for name in np.unique(labels) if np.sum(labels == name) >= FEWEST]

    def colour_error(own: Array, rebuilt: Floats) -> float:
        """Return the mean colour distance between two pictures, in CIELAB's a* and b*."""
        difference = rgb2lab(own) - rgb2lab(to_pixels(rebuilt))
        return float(np.linalg.norm(difference[..., 1:], axis=-1).mean())

    def measured(own: Array) -> list[float]:
        channels = cut_channels(own, frame.face, frame)
        rebuilt = rebuilt_from(model, channels, USUAL_K)
        grey = rebuilt_from(model, [cut(own, frame.face, frame)], USUAL_K)[..., None]
        oval = frame.oval()
        tinted = grey * own[oval].mean(axis=0) / in_grey(own)[oval].mean()
        alike = structural_similarity(own, to_pixels(rebuilt), data_range=255, channel_axis=2)
        return [
            np.square(own - rebuilt).mean(),
            alike,
            colour_error(own, rebuilt),
            colour_error(own, tinted),
        ]

    rows = []
    for light in ("Studio", "Warm", "Cool", "Dim"):
        faces = to_pixels(london.images[:PEOPLE] * LIGHTS[light])
        squares, alike, ours, tinted = np.transpose([measured(face) for face in faces])
        errors = (f"{np.sqrt(squares[labels == name].mean()):.2f}" for name in groups)
        rows.append(
            [
                light,
                *errors,
                f"{np.median(alike):.3f}",
                f"{ours.mean():.2f}",
                f"{tinted.mean():.2f}",
            ]
        )
    table(["Light", *groups, "Median SSIM", "Error in a*, b*", "That of tinted grey"], rows)


if __name__ == "__main__":
    quality()
