"""Compute the products that PCA needs of A = faces - mean, without ever holding all of A.

As floats, A is eight times the size of the photos. Making it a block at a time saves that
memory, and is quicker because a block stays in the processor's cache. The first line of each
method's docstring is the plain NumPy that it equals.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pca_core.arrays import Array, Floats

# A grey level minus 128 is at most 2^7 in size, so 2^10 products of two add up to at most
# 2^24. Up to there float32 holds every whole number exactly, at twice the speed of float64.
BLOCK = 1024
VALUES_AT_ONCE = 2**20  # with few faces, BLOCK pixels are too little work to share among cores


class Centred:
    """This is the matrix A, (n, d), in which each row is a face minus the mean face."""

    def __init__(self, faces: Array) -> None:
        self.faces = faces
        self.mean: Floats = faces.mean(axis=0, dtype=np.float64)

    def gram(self) -> Floats:
        """Return the Gram matrix A @ A.T, (n, n)."""
        n, d = self.faces.shape
        if self.faces.dtype == np.uint8:
            return self._exact_gram()
        total = np.zeros((n, n))
        for pixels in _blocks(d):
            block = self._part(slice(None), pixels)
            total += block @ block.T
        return total

    def scatter(self) -> Floats:
        """Return the scatter matrix A.T @ A, (d, d)."""
        n, d = self.faces.shape
        if self.faces.dtype == np.uint8:
            return self._exact_scatter
        total = np.zeros((d, d))
        for rows in _blocks(n):
            block = self._part(rows, slice(None))
            total += block.T @ block
        return total

    def mix_rows(self, amounts: Floats) -> Floats:
        """Return amounts @ A, (m, d), for amounts of shape (m, n)."""
        n, d = self.faces.shape
        mixed = np.empty((len(amounts), d))
        # Amounts that sum to zero cancel the mean by themselves, which saves a pass. Only grey
        # levels are sure to lie near enough to zero for that to cost no accuracy.
        balanced = amounts - amounts.mean(axis=1, keepdims=True)
        room = np.empty((n, min(d, max(BLOCK, VALUES_AT_ONCE // n))))
        for pixels in _blocks(d, room.shape[1]):
            faces = self.faces[:, pixels]
            block = room[:, : faces.shape[1]]
            block[:] = faces
            if faces.dtype != np.uint8:
                block -= self.mean[pixels]
            np.matmul(balanced, block, out=mixed[:, pixels])
        return mixed

    def part_along(self, directions: Floats) -> Floats:
        """Return A @ directions.T @ directions for m eigenvectors, rotated to at most m rows."""
        if not len(directions):
            return directions
        if self.faces.dtype == np.uint8:
            return self._exact_part_along(directions)
        blocks = (self._part(rows, slice(None)) for rows in _blocks(len(self.faces)))
        weights = np.vstack([block @ directions.T for block in blocks])  # (n, m)
        weights -= weights.mean(axis=0)  # the mean face itself is rounded
        # Of weights = Q R, Q only turns the rows, which changes neither lengths nor directions.
        return np.linalg.qr(weights, mode="r") @ directions

    def _part(self, rows: slice, pixels: slice) -> Floats:
        part = self.faces[rows, pixels].astype(np.float64)
        part -= self.mean[pixels]
        return part

    def _exact_gram(self) -> Floats:
        """Return the Gram matrix of grey levels, in whole numbers until the last division."""
        n = len(self.faces)
        dots = _exact_dots(self.faces)
        # Centring the faces is the same as taking out the mean of each row and each column.
        sums = dots.sum(axis=0)
        dots *= n * n
        dots -= n * sums
        dots -= n * sums[:, None] - sums.sum()
        return dots / (n * n)

    @cached_property
    def _exact_scatter(self) -> Floats:
        """Return the scatter matrix of grey levels, in whole numbers until the last step."""
        n = len(self.faces)
        sums = np.rint(n * (self.mean - 128)).astype(np.int64)
        return (n * _exact_dots(self.faces.T) - np.outer(sums, sums)) / n

    def _exact_part_along(self, eigenvectors: Floats) -> Floats:
        """Do what `part_along` does, with one pass less.

        Whole grey levels cannot vary too faintly for an exact scatter matrix.
        """
        scatter = self._exact_scatter
        eigenvalues = np.sum(eigenvectors @ scatter * eigenvectors, axis=1)
        real = eigenvalues > np.trace(scatter) * len(scatter) * np.finfo(np.float64).eps
        return np.sqrt(eigenvalues[real, None]) * eigenvectors[real]


def _exact_dots(rows: Array) -> Array:
    """Return (rows - 128) @ (rows - 128).T for grey levels, as whole numbers."""
    total = np.zeros((len(rows), len(rows)))
    for columns in _blocks(rows.shape[1]):
        # Minus 128 while still one byte a pixel: it wraps round to the right signed byte.
        block = (rows[:, columns] - 128).view(np.int8).astype(np.float32)
        total += block @ block.T
    return total.astype(np.int64)


def _blocks(length: int, size: int = BLOCK) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, length, size))
