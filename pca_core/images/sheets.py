"""Lay out many images of one size in one picture, row by row, and cut them apart again."""

import numpy as np

from pca_core.arrays import Pixels


def to_sheet(images: Pixels, columns: int) -> Pixels:
    """Lay out a stack as one image, (rows * h, columns * w).

    Cells after the last image are black.
    """
    n, h, w, *channels = images.shape
    padded = np.concatenate([images, np.zeros((-n % columns, h, w, *channels), np.uint8)])
    return (
        padded.reshape(-1, columns, h, w, *channels)
        .swapaxes(1, 2)
        .reshape(-1, columns * w, *channels)
    )


def from_sheet(sheet: Pixels, size: tuple[int, int]) -> Pixels:
    """Cut a full sheet into images of the given (h, w)."""
    h, w = size
    return sheet.reshape(len(sheet) // h, h, -1, w).swapaxes(1, 2).reshape(-1, h, w)
