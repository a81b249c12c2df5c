"""Many images of one size laid out in one picture, row by row, and back."""

import numpy as np

from pca_core.arrays import Pixels


def to_sheet(images: Pixels, columns: int) -> Pixels:
    """(n, h, w) to (rows * h, columns * w). Cells after the last image are black."""
    n, h, w = images.shape
    padded = np.pad(images, ((0, -n % columns), (0, 0), (0, 0)))
    return padded.reshape(-1, columns, h, w).swapaxes(1, 2).reshape(-1, columns * w)


def from_sheet(sheet: Pixels, size: tuple[int, int]) -> Pixels:
    """Cut a full sheet into images of the given (h, w)."""
    h, w = size
    return sheet.reshape(len(sheet) // h, h, -1, w).swapaxes(1, 2).reshape(-1, h, w)
