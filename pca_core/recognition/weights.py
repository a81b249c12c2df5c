"""Comparing rows of weights by their angle."""

import numpy as np

from pca_core.arrays import Array, Floats

PAIRS_AT_ONCE = 2_000_000


def at_unit_length(weights: Floats) -> Floats:
    lengths = np.linalg.norm(weights, axis=-1, keepdims=True)
    return weights / np.where(lengths > 0, lengths, 1)


def in_parts(rows: Array, others: int) -> list[Array]:
    """So that the table of these rows against so many others is never held whole."""
    return np.array_split(rows, min(len(rows), 1 + len(rows) * others // PAIRS_AT_ONCE))
