"""Make changed copies of a face, which add the variety that studio photos lack.

No face is placed exactly, so a basis needs faces that are placed a little wrongly. And phone
photos are lit from the side, by warm lamps or by the sky.
"""

import numpy as np

from pca_core.arrays import Floats, Pixels, to_pixels
from pca_core.datasets.relit import shading
from pca_core.images.placement import Frame, Placement, warp

EACH = 6  # images of each photo
SHIFT = 0.018  # standard deviations: in face widths
CHANGE = 0.03  # of the log size, and in radians
SOFTNESS = 0.35  # a power of the shading
WARMTH = 0.05  # a standard deviation of log red and log blue


def with_copies(photo: Pixels, face: Placement, frame: Frame, rng: np.random.Generator) -> Pixels:
    """Return a plain crop, a shifted one, and a shifted and relit one, and their mirror images."""

    def moved() -> Floats:
        shift, change = (complex(*rng.normal(0, spread, 2)) for spread in (SHIFT, CHANGE))
        nudged = Placement.of(face.centre + face.across * shift, face.across * np.exp(change))
        return warp(photo, nudged, frame)

    def relit() -> Floats:
        x, y = rng.uniform(-1, 1, 2)
        light = shading((x, y, 1.0), frame.size)
        light = (light / light[frame.oval()].mean()) ** SOFTNESS  # as bright as before, overall
        return moved() * light[..., None] * np.exp(rng.normal(0, WARMTH) * np.array([1, 0, -1]))

    # Each mirrored copy is moved and lit in its own way, which costs no more images.
    plain = warp(photo, face, frame)
    pairs = [(plain, plain), (moved(), moved()), (relit(), relit())]
    return to_pixels(np.array([image for one, other in pairs for image in (one, other[:, ::-1])]))
