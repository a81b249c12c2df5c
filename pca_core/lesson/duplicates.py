"""Show what repeated images do to the rank, and what comes of ignoring that."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Floats, Pixels
from pca_core.lesson.solvers import by_gram, centred_rows


@dataclass(frozen=True, eq=False)
class Repeated:
    images: Pixels  # (n, h, w); the last ones are copies of the first ones
    rank: int
    eigenvalues: Floats  # (n,), all of them, as the Gram route finds them
    errors: Floats  # (rank + 1,), E(k)
    careless_errors: Floats  # (n + 1,), E(k) if all n vectors are scaled to unit length and used
    worst_overlap: float  # the largest dot product of two of those n vectors


def with_copies(distinct: Pixels, copies: int) -> Repeated:
    n = len(distinct)
    images = np.concatenate([distinct[: n - copies], distinct[:copies]])
    model = pca.fit(images)
    A = centred_rows(images)
    eigenvalues, V = by_gram(A, n)
    careless = [np.square(A - A @ V[:, :k] @ V[:, :k].T).sum() for k in range(n + 1)]
    overlap = float(np.abs(np.triu(V.T @ V, 1)).max())
    return Repeated(images, model.rank, eigenvalues, model.errors, np.array(careless), overlap)


def dropped_variance(model: pca.Model) -> Floats:
    """Return the sum of the eigenvalues after the k-th, for k = 0..rank."""
    return np.append(np.cumsum(model.variances[::-1])[::-1], 0.0)
