"""Compare a student's vectors with the right ones, whatever their signs and lengths."""

from functools import cached_property

import numpy as np

from pca_core.arrays import Array, Floats, at_unit_length
from pca_core.diagnosis.problem import Problem

# All leave room for float32.
RIGHT_ANGLE = 2e-3  # the largest cosine between two of them
SAME_EIGENVALUE = 1e-3
EIGENVALUE_FLOOR = 3e-6  # of the largest
WITHIN = 0.99  # the share of an eigenvector that lies among the right ones of its eigenvalue
LOSS = 2e-5  # the share of the variance that the first j may miss
LOSS_AT_THE_END = 2e-4  # as from a solver that goes through the images in batches
LOSS_IF_ITERATIVE = 0.03


def are_parallel(own: Floats, others: Floats, least_cosine: float) -> bool:
    """Tell whether two sets of vectors are parallel row by row, whatever their signs."""
    count = min(len(own), len(others))
    cosines = (at_unit_length(own[:count]) * at_unit_length(others[:count])).sum(axis=1)
    return bool((np.abs(cosines) > least_cosine).all())


class Directions:
    def __init__(self, rows: Floats, axes: Floats, problem: Problem) -> None:
        """Take the student's `rows`, (k, m), and the right vectors, `axes`, (rank, m)."""
        self.problem = problem
        self.k = len(rows)
        self._rows = rows
        if not np.isfinite(rows.sum()):
            self._rows = np.where(np.isfinite(rows).all(axis=1, keepdims=True), rows, 0)
        self.lengths: Floats = np.sqrt(np.einsum("ij,ij->i", self._rows, self._rows))
        self._divisors = np.where(self.lengths > 0, self.lengths, 1)[:, None]
        self.coordinates: Floats = self._rows @ axes.T / self._divisors  # (k, rank)
        self.captured: Floats = np.square(self.coordinates) @ problem.eigenvalues

    @cached_property
    def cosines(self) -> Floats:
        """Return the cosine between each two vectors, with zeros on the diagonal, (k, k)."""
        cosines = self._rows @ self._rows.T / (self._divisors * self._divisors.T)
        np.fill_diagonal(cosines, 0)
        return cosines

    @cached_property
    def eigenvalues(self) -> Floats:
        """Return for each vector the eigenvalue of the nearest right one.

        A vector outside the span of the right ones gets 0.
        """
        shares = np.square(self.coordinates)
        return np.where(
            shares.sum(axis=1) < 0.5, 0, self.problem.eigenvalues[shares.argmax(axis=1)]
        )

    @cached_property
    def is_eigenvector(self) -> Array:
        """Tell for each vector whether it is an eigenvector, (k,).

        A direction without variance is one, and so is any mix of the vectors of a repeated
        eigenvalue.
        """
        shares = np.square(self.coordinates)
        within = (shares * self.are_same(self.problem.eigenvalues, self.eigenvalues[:, None])).sum(
            axis=1
        )
        within += (1 - shares.sum(axis=1)) * self.are_same(0, self.eigenvalues)
        # Among many pixels, any noise lies mostly outside the span. But it has some variance.
        is_noise = (self.eigenvalues == 0) & ~self.are_same(self.captured, self.eigenvalues)
        return (within > WITHIN) & ~is_noise & (self.lengths > 0)

    def are_same(self, first: Floats | float, second: Floats) -> Array:
        """Tell whether eigenvalues are equal within the tolerance."""
        floor = EIGENVALUE_FLOOR * self.problem.eigenvalues[0]
        return np.abs(first - second) <= SAME_EIGENVALUE * second + floor

    def are_at_right_angles(self, chosen: Array) -> bool:
        return bool(np.abs(self.cosines[np.ix_(chosen, chosen)]).max(initial=0) < RIGHT_ANGLE)

    def capture_the_most(self, chosen: Array) -> bool:
        """Tell whether the chosen vectors are the leading ones, in order.

        It is enough that they keep the same variance.
        """
        captured, most = self.captured[chosen], self.problem.leading(len(chosen))
        if (
            self.is_eigenvector[chosen].all()
            and not self.are_same(self.eigenvalues[chosen], most).all()
        ):
            return False
        loss = 1 - captured.cumsum() / most.cumsum()
        allowed = LOSS + LOSS_IF_ITERATIVE * self.problem.leeway(len(chosen))
        allowed += LOSS_AT_THE_END * (most[-1] / np.maximum(most, 1e-300))
        return bool(
            (self.lengths[chosen] > 0).all()
            and (loss <= allowed).all()
            and not len(self.unused_images)
        )

    @cached_property
    def mixes(self) -> Floats:
        """Return how much of each centred image each eigenface is made of, (k, n)."""
        return self.coordinates / np.sqrt(self.problem.eigenvalues) @ self.problem.U.T

    @cached_property
    def unused_images(self) -> Array:
        """Return the images that the student's first vectors ignore, and the right ones do not."""
        count = min(self.k, self.problem.rank, 8)
        if count < 2:
            return np.array([], int)
        parts = np.abs(self.mixes[:count]).max(axis=0)
        is_unused = parts < 1e-5 * parts.max()
        # In made-up data, or among the late eigenfaces, an image may rightly have no part.
        due = np.abs(self.problem.U[:, :count]).max(axis=1)
        is_leading = self.captured[0] > self.problem.eigenvalues[0] / 2
        is_unique = not self.are_same(
            self.problem.leading(count + 1)[-1], self.problem.leading(count)
        )[-1]
        return np.flatnonzero(is_unused & (due > 1e-2 * due.max()) & is_leading & is_unique)
