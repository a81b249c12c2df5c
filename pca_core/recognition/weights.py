"""Comparing many rows of weights with many others."""

import numpy as np

from pca_core.arrays import Array

PAIRS_AT_ONCE = 2_000_000


def in_parts(rows: Array, others: int) -> list[Array]:
    """So that the table of these rows against so many others is never held whole."""
    return np.array_split(rows, min(len(rows), 1 + len(rows) * others // PAIRS_AT_ONCE))
