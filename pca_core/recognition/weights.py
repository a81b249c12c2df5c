"""Compare many rows of weights with many others."""

import numpy as np

from pca_core.arrays import Array

PAIRS_AT_ONCE = 2_000_000


def in_parts(rows: Array, others: int) -> list[Array]:
    """Split rows into parts, so that their table against so many others is never held whole."""
    return np.array_split(rows, min(len(rows), 1 + len(rows) * others // PAIRS_AT_ONCE))
