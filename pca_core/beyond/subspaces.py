"""Compare sets of axes. Each is an array (k, ...) of orthonormal rows."""

import numpy as np

from pca_core.arrays import Array, Floats


def rows(stack: Array) -> Floats:
    return stack.reshape(len(stack), -1)


def largest_angle(axes: Floats, others: Floats) -> float:
    """Return the largest angle between two spans, in degrees."""
    from scipy.linalg import subspace_angles

    return float(np.degrees(subspace_angles(rows(axes).T, rows(others).T).max()))


def signed_like(axes: Floats, reference: Floats) -> Floats:
    """Each axis or its negative, whichever looks more like the reference in its place."""
    signs = np.where((rows(axes) * rows(reference)).sum(axis=1) < 0, -1, 1)
    return (rows(axes) * signs[:, None]).reshape(reference.shape)


def rms(values: Array) -> float:
    return float(np.sqrt(np.mean(np.square(values))))
