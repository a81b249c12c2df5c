"""Load the 8 x 8 digits that ship with scikit-learn."""

import numpy as np

from pca_core.arrays import to_pixels
from pca_core.images import scikit_learn_files
from pca_core.images.dataset import Dataset, Traits

FULL_INK = 16  # each value counts the inked dots in a block of 4 x 4


def load() -> Dataset:
    # Each row is an image and then its digit.
    table = np.loadtxt(scikit_learn_files.path_of("data/digits.csv.gz"), int, delimiter=",")
    images = to_pixels(table[:, :-1].reshape(-1, 8, 8) * 255 / FULL_INK)
    return Dataset("digits", images, {"digit": table[:, -1].copy()}, traits=Traits(noun="digit"))
