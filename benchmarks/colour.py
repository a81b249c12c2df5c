"""Colour from the grey `orl-aligned`, with London's 102 neutral faces as the visitors."""

import numpy as np
from playwright.sync_api import sync_playwright
from skimage import data
from skimage.color import rgb2lab
from skimage.metrics import structural_similarity

from benchmarks.explore import HERE, Traffic, slider_p95
from benchmarks.london import FEWEST, LIGHTS
from benchmarks.report import table
from pages.browser.encoding import jpeg_of
from pca_core import fit, load_dataset
from pca_core.arrays import Array, Floats, to_pixels
from pca_core.faces.alignment import frame_of
from pca_core.images.by_channel import cut_channels, rebuilt_from
from pca_core.images.channels import in_grey
from pca_core.images.tone import cut
from scripts.driving import PROJECTOR, launch, serve

PEOPLE = 102


def quality() -> None:
    basis = load_dataset("orl-aligned")
    model, frame = fit(basis.images), frame_of(basis)
    london = load_dataset("london-aligned", colour=True)
    labels = london.labels["ethnicity"][:PEOPLE]
    groups = [name for name in np.unique(labels) if np.sum(labels == name) >= FEWEST]

    def colour_error(own: Array, rebuilt: Floats) -> float:
        """The mean distance in a* and b*."""
        difference = rgb2lab(own) - rgb2lab(to_pixels(rebuilt))
        return float(np.linalg.norm(difference[..., 1:], axis=-1).mean())

    def measured(own: Array) -> list[float]:
        channels = cut_channels(own, frame.face, frame)
        at_100, at_200, full = (rebuilt_from(model, channels, k) for k in (100, 200, model.rank))
        grey = rebuilt_from(model, [cut(own, frame.face, frame)], 200)[..., None]
        oval = frame.oval()
        tinted = grey * own[oval].mean(axis=0) / in_grey(own)[oval].mean()
        alike = structural_similarity(own, to_pixels(full), data_range=255, channel_axis=2)
        return [
            np.square(own - at_100).mean(),
            alike,
            colour_error(own, at_200),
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


def speed() -> None:
    photo = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": jpeg_of(data.astronaut(), 92)}
    rows = []
    with sync_playwright() as playwright, serve() as server, launch(playwright) as browser:
        for kind, rgb in (("Colour", 1), ("Grey", 0)):
            page = browser.new_page(viewport=PROJECTOR)
            page.add_init_script(path=HERE / "stopwatch.js")
            traffic = Traffic(page)
            page.goto(f"{server.url}/your-face?set=orl-aligned&rgb={rgb}")
            page.wait_for_selector("canvas[data-k='200']", timeout=120_000)
            page.wait_for_timeout(3000)  # for the rest of the sample's basis
            page.locator("input[type=file]").first.set_input_files(photo)  # type: ignore[arg-type]
            page.wait_for_selector("[aria-valuetext$='of 799']")
            page.get_by_role("slider").first.press("End")
            page.wait_for_selector("canvas[data-k='799']", timeout=120_000)
            page.wait_for_timeout(1000)
            loaded = f"{traffic.take() / 1e6:.2f} MB"
            rows.append([kind, loaded, f"{slider_p95(page, ours=True):.1f} ms"])
            page.close()
    table(["Photo", "Data loaded", "Slider input to painted picture, p95"], rows)


if __name__ == "__main__":
    quality()
    speed()
