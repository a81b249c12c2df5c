"""Rebuild a face from everybody else's, using the class's Gram matrix and no second fit.

With A the others' centred faces and A A^T = G S^2 G^T, the eigenfaces are A^T G / S. So a face's
weights need only its dot products with the others, and its reconstruction is a mix of them.
"""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Floats, read_only
from pca_core.centred import Centred
from pca_core.images.dataset import Dataset
from pca_core.pca import eigenvectors
from pca_core.runtime.cache import shared


@dataclass(frozen=True, eq=False)
class LeftOut:
    rebuilt: Floats  # with all of the others' eigenfaces
    error: float  # root mean square
    weights: Floats  # (rank,)
    others: Floats  # (others, rank), their weights


@shared.remember
def _gram(dataset: Dataset) -> Floats:
    return read_only(Centred(dataset.images.reshape(len(dataset.images), -1)).gram())


def left_out(dataset: Dataset, face: int, others: Array) -> LeftOut:
    """Rebuild a face from other people's. `others` holds the place of at least one face."""
    places = np.append(others, face)
    dots = _gram(dataset)[np.ix_(places, places)]
    # Centred again, on the mean of the others alone.
    means = dots[:, :-1].mean(axis=1)
    dots = dots - means - means[:, None] + means[:-1].mean()
    squares, Gt, _ = eigenvectors(dots[:-1, :-1])
    lengths = np.sqrt(squares)
    weights = Gt @ dots[:-1, -1] / lengths
    amounts = (weights / lengths) @ Gt
    rebuilt = np.tensordot(amounts + (1 - amounts.sum()) / len(others), dataset.images[others], 1)
    error = float(np.sqrt(np.square(rebuilt - dataset.images[face]).mean()))
    return LeftOut(rebuilt, error, weights, Gt.T * lengths)
