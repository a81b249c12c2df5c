"""Shrink images by averaging areas. That is linear, so it commutes with `reconstruct`."""

import numpy as np

from pca_core.arrays import BATCH_PIXELS, Array, Floats, Pixels, batches, to_pixels


def shrink(images: Array, size: tuple[int, int]) -> Floats:
    """Resize a stack. Each new pixel is the mean of the area that it covers."""
    if images.ndim == 4:
        return np.stack([shrink(images[..., channel], size) for channel in range(3)], axis=-1)
    h, w = images.shape[-2:]
    if (h, w) == size:
        return np.asarray(images, dtype=np.float64)
    if max(h * size[0], w * size[1]) > BATCH_PIXELS:  # so long a side makes too large a matrix
        return _by_sums(_by_sums(images, size[1]).swapaxes(-1, -2), size[0]).swapaxes(-1, -2)
    return _coverage(h, size[0]) @ images @ _coverage(w, size[1]).T


def shrink_one(image: Array, size: tuple[int, int]) -> Floats:
    return shrink(image[None], size)[0]


def shrink_pixels(images: Pixels, size: tuple[int, int]) -> Pixels:
    """Shrink and round a stack, without ever holding all of it as floats."""
    return np.concatenate([to_pixels(shrink(batch, size)) for batch in batches(images)])


def size_within(size: tuple[int, ...], pixels: float) -> tuple[int, int]:
    """Return the largest (h, w) of the same proportions with at most so many pixels.

    Never larger.
    """
    h, w = size[:2]
    scale = min(1.0, np.sqrt(pixels / (h * w)))
    # A strip keeps one row or column, so its other side must give way.
    rows, columns = (max(1, int(min(side * scale, pixels))) for side in (h, w))
    return rows, columns


def _coverage(old: int, new: int) -> Floats:
    """Return the share of each new pixel that each old pixel makes up, (new, old)."""
    edges = np.linspace(0, old, new + 1)[:, None]
    covered = np.clip(edges - np.arange(old), 0, 1)
    return np.diff(covered, axis=0) * new / old


def _by_sums(values: Array, new: int) -> Floats:
    """Shrink along the last axis, by taking differences of a running sum."""
    old = values.shape[-1]
    edges = np.linspace(0, old, new + 1)
    last = np.minimum(edges.astype(int), old - 1)
    sums = values.cumsum(axis=-1, dtype=float)[..., last] - (last + 1 - edges) * values[..., last]
    return np.diff(sums) * new / old
