"""Compute PCA as a student would, in steps that can be replaced. Faces are rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pca_core.arrays import Floats, at_unit_length

Solution = tuple[Floats, Floats]  # eigenvalues, and their eigenvectors as columns


def largest_first(matrix: Floats) -> Solution:
    values, columns = np.linalg.eigh(matrix)
    return values[::-1], columns[:, ::-1]


@dataclass(frozen=True)
class Procedure:
    """A procedure lists the choices in computing PCA. Its defaults are the correct ones."""

    mean: Callable[[Floats], Floats] = lambda X: X.mean(axis=0)
    centre: Callable[[Floats, Floats], Floats] = lambda X, mean: X - mean
    product: Callable[[Floats, Floats], Floats] = lambda _X, A: A @ A.T
    solve: Callable[[Floats], Solution] = largest_first
    lift: Callable[[Floats, Floats], Floats] = lambda columns, A: columns.T @ A
    normalise: Callable[[Floats], Floats] = at_unit_length
    most: Callable[[int], int] = lambda n: n - 1  # eigenfaces that are kept of n faces
    variances: Callable[[Floats, int], Floats] = lambda values, n: values / (n - 1)
    project: Callable[[Floats, Floats, Floats], Floats] = lambda _X, A, V: A @ V.T
    rebuild: Callable[[Floats, Floats, Floats], Floats] = lambda mean, W, V: mean + W @ V

    @property
    def depends_on_route(self) -> bool:
        """Tell whether the Gram matrix and the covariance would give different results."""
        steps = ("product", "solve", "lift", "normalise")
        return any(getattr(self, step) is not getattr(Procedure, step) for step in steps)


class Attempt:
    """An attempt runs a procedure on the faces X, (n, d), by Gram matrix or by covariance."""

    def __init__(self, method: Procedure, X: Floats, by_gram: bool = True) -> None:
        self.method = method
        self.X = X
        self.by_gram = by_gram
        self.mean = method.mean(X)

    @cached_property
    def A(self) -> Floats:
        return self.method.centre(self.X, self.mean)

    @cached_property
    def _solution(self) -> Solution:
        X, A = (self.X, self.A) if self.by_gram else (self.X.T, self.A.T)
        return self.method.solve(self.method.product(X, A))

    @property
    def variances(self) -> Floats:
        return self.method.variances(self._solution[0], len(self.X))

    def eigenfaces(self, k: int) -> Floats:
        columns = np.ascontiguousarray(
            self._solution[1][:, : min(k, self.method.most(len(self.X)))]
        )
        return self.method.normalise(
            self.method.lift(columns, self.A) if self.by_gram else columns.T
        )

    def weights(self, V: Floats, faces: slice = slice(None)) -> Floats:
        return self.method.project(self.X[faces], self.A[faces], V)

    def rebuilt(self, V: Floats, faces: slice = slice(None)) -> Floats:
        mean = np.broadcast_to(self.mean, self.X.shape)[faces]
        return self.method.rebuild(mean, self.weights(V, faces), V)
