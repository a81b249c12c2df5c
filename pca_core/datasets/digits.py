"""The 8 x 8 digits that ship with scikit-learn."""

from pca_core.arrays import to_pixels
from pca_core.images.dataset import Dataset, Traits

FULL_INK = 16  # each value counts the inked dots in a block of 4 x 4


def load() -> Dataset:
    from sklearn.datasets import load_digits

    digits = load_digits()
    images = to_pixels(digits.images * 255 / FULL_INK)
    return Dataset("digits", images, {"digit": digits.target}, traits=Traits(noun="digit"))
