"""The known mistakes, earliest first. Each is the right method with a step or two replaced.

Making one on purpose is how it is recognised, and how the lesson shows it.
"""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Floats
from pca_core.diagnosis.method import Procedure, Solution

UNEXPLAINED = "unexplained"


@dataclass(frozen=True)
class Mistake:
    title: str
    cause: str
    mend: str  # in NumPy, with the names of `examples/plain_numpy.py`
    chapter: str  # that explains it
    ways: tuple[Procedure, ...]  # to make it, the commonest first


def _no_mean(X: Floats) -> Floats:
    return np.zeros(X.shape[1])


def _less_own_mean(X: Floats) -> Floats:
    return X - X.mean(axis=1, keepdims=True)


def _as_bytes(values: Floats) -> Floats:
    """Whole numbers, wrapped round as uint8 does."""
    return (values.astype(np.int64) & 255).astype(float)


def _subtract_bytes(X: Floats, mean: Floats) -> Floats:
    return _as_bytes(X - np.floor(mean))


def _multiply_bytes(_X: Floats, A: Floats) -> Floats:
    return _as_bytes(A @ A.T)


def _centred(X: Floats) -> Floats:
    return X - X.mean(axis=0)


def _standardised(X: Floats, mean: Floats) -> Floats:
    spread = X.std(axis=0)
    return (X - mean) / np.where(spread > 0, spread, 1)


def _smallest_first(matrix: Floats) -> Solution:
    values, columns = np.linalg.eigh(matrix)
    return values, columns


def _rows_taken(matrix: Floats) -> Solution:
    values, columns = np.linalg.eigh(matrix)
    return values[::-1], columns[::-1].T


def _rows_reversed(matrix: Floats) -> Solution:
    values, columns = np.linalg.eigh(matrix)
    return values[::-1], columns[::-1]


MISTAKES = {
    "not-centred": Mistake(
        "No centring",
        "The mean face was not taken away, so the first direction points at the mean itself.",
        "A = X - X.mean(axis=0)",
        "centre",
        (Procedure(mean=_no_mean),),
    ),
    "wrong-mean": Mistake(
        "The wrong mean",
        "The mean was taken along the wrong axis, or each image was centred by its own brightness. "
        "np.cov does that when its rows are faces.",
        "A = X - X.mean(axis=0)  # with one face a row\nG = A @ A.T  # not np.cov(A)",
        "centre",
        (
            Procedure(product=lambda _X, A: np.cov(A)),
            Procedure(mean=lambda X: X.mean(axis=1, keepdims=True)),
            Procedure(product=lambda X, _A: np.cov(X)),
            Procedure(mean=_no_mean, product=lambda X, _A: np.cov(X)),
            Procedure(centre=lambda X, mean: _less_own_mean(X - mean)),
            Procedure(mean=lambda X: X.mean(keepdims=True)),
        ),
    ),
    "uint8-overflow": Mistake(
        "Arithmetic on bytes",
        "Bytes were subtracted or multiplied. They hold only 0 to 255, so 3 − 5 gives 254 in "
        "NumPy, and 0 in MATLAB.",
        "X = X.astype(float)  # before any arithmetic",
        "centre",
        (
            Procedure(centre=_subtract_bytes),
            Procedure(centre=lambda X, mean: _subtract_bytes(X, np.rint(mean))),
            Procedure(centre=_subtract_bytes, product=_multiply_bytes),
            Procedure(centre=lambda X, mean: _centred(_subtract_bytes(X, mean))),
            Procedure(centre=lambda X, mean: np.maximum(np.rint(X - mean), 0)),
            Procedure(mean=_no_mean, product=_multiply_bytes),
            Procedure(product=lambda X, _A: _as_bytes(X @ X.T)),
        ),
    ),
    "standardised": Mistake(
        "Standardised pixels",
        "Each pixel was divided by its spread. That is a fair choice for columns in different "
        "units, but it gives other eigenfaces.",
        "A = X - mean  # and no division by X.std(axis=0)",
        "centre",
        (Procedure(centre=_standardised),),
    ),
    "gram-vectors": Mistake(
        "The small matrix’s eigenvectors",
        "These are the eigenvectors of the Gram matrix, with one entry for each face. They say how "
        "to mix the faces, and that mixing was left out.",
        "V = vectors.T @ A  # then bring each row to unit length",
        "trick",
        (Procedure(lift=lambda columns, _A: columns.T),),
    ),
    "rows-for-columns": Mistake(
        "Rows for columns",
        "An eigensolver gives its eigenvectors as columns. Here its rows were taken, sorted or "
        "reversed.",
        "vectors = vectors[:, order]  # not vectors[order]",
        "eigenvectors",
        (Procedure(solve=_rows_taken), Procedure(solve=_rows_reversed)),
    ),
    "unsorted": Mistake(
        "No sorting",
        "They were left in the solver’s order. eigh gives the smallest first, and eig promises no "
        "order at all.",
        "order = np.argsort(values)[::-1]\nvalues, vectors = values[order], vectors[:, order]",
        "eigenvectors",
        (Procedure(solve=_smallest_first),),
    ),
    "not-unit-length": Mistake(
        "No normalising",
        "They were not brought to unit length. After the Gram trick, each is as long as the root "
        "of its eigenvalue.",
        "V /= np.linalg.norm(V, axis=1, keepdims=True)",
        "trick",
        (Procedure(normalise=lambda V: V),),
    ),
    "noise-vector": Mistake(
        "One eigenface too many",
        "A vector beyond the rank was kept. Its eigenvalue is zero, so it is nothing but rounding "
        "error. Centring leaves n faces with at most n − 1 directions.",
        "vectors = vectors[:, values > 1e-9 * values.max()]",
        "rank",
        (Procedure(most=lambda n: n),),
    ),
    "wrong-variances": Mistake(
        "The wrong variances",
        "These are not the variances along the eigenfaces. Singular values must be squared, and "
        "values must be sorted together with their vectors.",
        "variances = (A @ V.T).var(axis=0, ddof=1)  # or s**2 / (n - 1), from an SVD",
        "eigenvectors",
        (Procedure(variances=lambda values, _n: np.sqrt(values.clip(0))),),
    ),
    "weights-not-centred": Mistake(
        "Projecting without centring",
        "The face itself was projected, and not the face minus the mean.",
        "W = (X - mean) @ V.T",
        "faces",
        (Procedure(project=lambda X, _A, V: X @ V.T),),
    ),
    "mean-not-added": Mistake(
        "The mean not added back",
        "The weights rebuild only a face’s difference from the mean, and the mean was left out.",
        "rebuilt = mean + W @ V",
        "faces",
        (Procedure(rebuild=lambda _mean, W, V: W @ V),),
    ),
}
# These change the matrix that is solved, and with it everything that follows.
OF_THE_MATRIX = ("not-centred", "wrong-mean", "uint8-overflow", "standardised")
