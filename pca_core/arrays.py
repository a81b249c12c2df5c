"""These are the names for the kinds of array that the core passes around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Pixels = NDArray[np.uint8]

ArrayT = TypeVar("ArrayT", bound=Array)

BATCH_PIXELS = 4_000_000


def read_only(array: ArrayT) -> ArrayT:
    """Lock an array that visitors will share, and return it."""
    array.setflags(write=False)
    return array


def to_pixels(values: Array) -> Pixels:
    """Round and clip to grey levels."""
    return np.clip(np.rint(values), 0, 255).astype(np.uint8)


def at_unit_length(rows: Floats) -> Floats:
    """Scale vectors to length 1 along the last axis. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i->...", rows, rows))[..., None]
    return rows / np.where(lengths > 0, lengths, 1)


def batches(images: Array) -> list[Array]:
    """Split a stack into parts, so that a large set is never all floats at once."""
    return np.array_split(images, min(len(images), 1 + images.size // BATCH_PIXELS))
