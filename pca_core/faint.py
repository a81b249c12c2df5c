"""Find the directions of a data set that are too faint for its covariance matrix.

A float has 16 digits. A^T A and A A^T square the data, so a spread that is a millionth of the
largest keeps only four of them, and a fainter one is lost. The singular value decomposition (SVD)
does not square. It is slow, so it is given only the small part of A that is in doubt.
"""

import numpy as np

from pca_core.arrays import Floats
from pca_core.centred import Centred


def with_faint_directions(
    A: Centred, eigenvalues: Floats, Vt: Floats, rest: Floats
) -> tuple[Floats, Floats]:
    """Add the directions of `rest`, (m, d), to the eigenvalues and eigenvectors of A^T A."""
    rounding = _rounding(A, np.sqrt(eigenvalues))
    if np.linalg.norm(rest) <= rounding:
        return eigenvalues, Vt

    _, lengths, directions = np.linalg.svd(rest - rest @ Vt.T @ Vt, full_matrices=False)
    # Centring costs one dimension, so n images have at most n - 1 directions.
    count = min(int(np.sum(lengths > rounding)), len(A.faces) - 1 - len(Vt))
    # The SVD magnifies a faint direction, and with it any trace of the clear ones.
    faint = directions[:count] - directions[:count] @ Vt.T @ Vt
    return np.append(eigenvalues, lengths[:count] ** 2), np.vstack([Vt, faint])


def _rounding(A: Centred, lengths: Floats) -> float:
    """Return the largest singular value that rounding alone can give to A."""
    n, d = A.faces.shape
    of_the_svd = lengths[0] * max(n, d)  # as in numpy.linalg.matrix_rank
    of_the_eigenvectors = 10 * lengths[0] ** 2 / lengths[-1]
    of_the_values = np.sqrt(n) * np.linalg.norm(A.mean)  # which were rounded before centring
    return float(np.finfo(np.float64).eps * (of_the_svd + of_the_eigenvectors + of_the_values))
