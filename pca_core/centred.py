"""The three products that PCA needs of A = faces - mean, without ever holding all of A.

As floats, A is eight times the size of the photos. Making it a block at a time saves that
memory, and is quicker because a block stays in the processor's cache. The first line of each
method's docstring is the plain NumPy that it equals.
"""

from collections.abc import Iterator

import numpy as np

from pca_core.arrays import Array, Floats

BLOCK = 4096

# A grey level minus 128 is at most 2^7 in size, so 2^10 products of two add up to at most
# 2^24. Up to there float32 holds every whole number exactly, at twice the speed of float64.
EXACT_BLOCK = 1024


class Centred:
    """The matrix A, (n, d): each row is a face minus the mean face."""

    def __init__(self, faces: Array) -> None:
        self.faces = faces
        self.mean: Floats = faces.mean(axis=0, dtype=np.float64)

    def gram(self) -> Floats:
        """A @ A.T, (n, n)."""
        n, d = self.faces.shape
        if self.faces.dtype == np.uint8:
            return self._exact_gram()
        total = np.zeros((n, n))
        for pixels in _blocks(d, BLOCK):
            block = self._part(slice(None), pixels)
            total += block @ block.T
        return total

    def scatter(self) -> Floats:
        """A.T @ A, (d, d)."""
        n, d = self.faces.shape
        total = np.zeros((d, d))
        for rows in _blocks(n, BLOCK):
            block = self._part(rows, slice(None))
            total += block.T @ block
        return total

    def mix_rows(self, amounts: Floats) -> Floats:
        """amounts @ A, (m, d), for amounts of shape (m, n)."""
        d = self.faces.shape[1]
        mixed = np.empty((len(amounts), d))
        # Amounts that sum to zero cancel the mean by themselves, which saves a pass. Only grey
        # levels are sure to lie near enough to zero for that to cost no accuracy.
        balanced = amounts - amounts.mean(axis=1, keepdims=True)
        for pixels in _blocks(d, BLOCK):
            if self.faces.dtype == np.uint8:
                block = self.faces[:, pixels].astype(np.float64)
            else:
                block = self._part(slice(None), pixels)
            np.matmul(balanced, block, out=mixed[:, pixels])
        return mixed

    def _part(self, rows: slice, pixels: slice) -> Floats:
        part = self.faces[rows, pixels].astype(np.float64)
        part -= self.mean[pixels]
        return part

    def _exact_gram(self) -> Floats:
        """The Gram matrix of grey levels, in whole numbers until the last division."""
        n, d = self.faces.shape
        total = np.zeros((n, n))
        for pixels in _blocks(d, EXACT_BLOCK):
            # Minus 128 while still one byte a pixel: it wraps round to the right signed byte.
            block = (self.faces[:, pixels] - 128).view(np.int8).astype(np.float32)
            total += block @ block.T
        # Centring the faces is the same as taking out the mean of each row and each column.
        dots = total.astype(np.int64)
        sums = dots.sum(axis=0)
        return (n * n * dots - n * (sums + sums[:, None]) + sums.sum()) / (n * n)


def _blocks(length: int, size: int) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, length, size))
