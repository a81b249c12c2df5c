"""Build `orl-varied`: the aligned ORL faces, followed by smoothly bent copies of them.

Forty people have only forty shapes of nose, eye and mouth. A bent copy is a face that nobody has,
so the basis learns to move each feature a little, and then rebuilds strangers better.
"""

from dataclasses import replace

import numpy as np

from pca_core.arrays import Pixels
from pca_core.datasets import aligned
from pca_core.images.dataset import Dataset

NAME = "orl-varied"
COPIES = 2  # of each image
GRID = (5, 4)  # the points that move at random; the pixels between them follow smoothly
SPREAD = 2.5  # pixels: the standard deviation of a move
USUAL_K = 400


def load() -> Dataset:
    plain = aligned.load()
    rng = np.random.default_rng(0)
    copies = [bent(image, rng) for _ in range(COPIES) for image in plain.images]
    images = np.concatenate([plain.images, copies])
    origins = np.arange(len(images)) % len(plain.images)
    labels = {name: values[origins] for name, values in plain.labels.items()}
    traits = replace(plain.traits, origins=tuple(origins.tolist()))
    return Dataset(NAME, images, labels, traits=traits)


def bent(image: Pixels, rng: np.random.Generator) -> Pixels:
    import cv2

    height, width = image.shape
    moves = rng.normal(0, SPREAD, (*GRID, 2)).astype(np.float32)
    field = cv2.resize(moves, (width, height), interpolation=cv2.INTER_CUBIC)
    rows, columns = np.indices(image.shape, np.float32)
    sources = (columns + field[..., 0], rows + field[..., 1])
    return np.asarray(cv2.remap(image, *sources, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT))
