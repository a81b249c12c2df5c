"""Build `orl-relit`: the ORL faces under simulated lights.

Every head is taken to be the same matt egg. By Lambert's law, a point of it shines with the
cosine of the angle between its surface normal and the lamp. There are no cast shadows.
"""

import numpy as np

from pca_core.arrays import Floats, to_pixels
from pca_core.datasets import orl
from pca_core.images.dataset import Dataset

# Toward the lamp, as the viewer sees it: (right, down, out of the picture).
LAMPS = {
    "left": (-1.0, 0.0, 0.7),
    "right": (1.0, 0.0, 0.7),
    "above": (0.0, -1.0, 0.7),
    "front": (0.0, 0.0, 1.0),
}
AMBIENT = 0.25
DIRECT = 0.95


def shading(lamp: tuple[float, float, float], size: tuple[int, int]) -> Floats:
    """Return the factor by which each pixel is brightened or darkened, (h, w)."""
    h, w = size
    # The egg reaches a little past the frame, so that its rim draws no edge across the photo.
    y, x = np.meshgrid(np.linspace(-0.8, 0.8, h), np.linspace(-0.9, 0.9, w), indexing="ij")
    normals = np.stack([x, y, np.sqrt(np.maximum(1 - x**2 - y**2, 0) + 0.05)], axis=-1)
    cosines = normals @ lamp / (np.linalg.norm(normals, axis=-1) * np.linalg.norm(lamp))
    return AMBIENT + DIRECT * np.maximum(cosines, 0)


def load() -> Dataset:
    original = orl.load()
    # Lamps take turns, so each person stands under each two or three times.
    lamp = np.arange(len(original.images)) % len(LAMPS)
    shadings = np.array([shading(direction, orl.SIZE) for direction in LAMPS.values()])
    images = to_pixels(original.images * shadings[lamp])
    labels = {**original.labels, "lighting": np.array(list(LAMPS))[lamp]}
    return Dataset("orl-relit", images, labels)
