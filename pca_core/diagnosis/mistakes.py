"""List the known mistakes in order. Each is the right method with a step or two replaced.

Making one on purpose is how it is recognised, and how the lesson shows it.
"""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Floats
from pca_core.diagnosis.method import Procedure, Solution, largest_first

UNEXPLAINED = "unexplained"
ROUNDS = 40  # of an iteration that stops too early


@dataclass(frozen=True)
class Mistake:
    title: str
    headline: str  # the end of the sentence that a report opens with
    cause: str
    chapter: str  # that explains it
    ways: tuple[Procedure, ...]  # to make it, the commonest first. None if it needs a test set.


def _no_mean(X: Floats) -> Floats:
    return np.zeros(X.shape[1])


def _less_own_mean(X: Floats) -> Floats:
    return X - X.mean(axis=1, keepdims=True)


def _as_bytes(values: Floats) -> Floats:
    """Return whole numbers, wrapped round as uint8 does."""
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


def _without_first_three(matrix: Floats) -> Solution:
    values, columns = largest_first(matrix)
    return values[3:], columns[:, 3:]


def _unfinished(matrix: Floats) -> Solution:
    """Run the QR algorithm for too few rounds."""
    columns = np.eye(len(matrix))
    for _ in range(ROUNDS):
        columns = np.linalg.qr(matrix @ columns).Q
    return np.diagonal(columns.T @ matrix @ columns), columns


def _stretched(V: Floats) -> Floats:
    return (V - V.min(axis=1, keepdims=True)) / np.ptp(V, axis=1, keepdims=True)


MISTAKES = {
    "not-centred": Mistake(
        "No centring",
        "the mean face was not taken away",
        "The mean face was not taken away, so the first direction points at the mean itself.",
        "centre",
        (Procedure(mean=_no_mean),),
    ),
    "wrong-mean": Mistake(
        "The wrong mean",
        "the mean is not the mean face",
        "The mean face is the sum of the faces, divided by their number. Here the divisor or the "
        "axis is wrong, or each image was centred by its own brightness, as np.cov does.",
        "centre",
        (
            Procedure(product=lambda _X, A: np.cov(A)),
            Procedure(mean=lambda X: X.mean(axis=1, keepdims=True)),
            Procedure(product=lambda X, _A: np.cov(X)),
            Procedure(mean=_no_mean, product=lambda X, _A: np.cov(X)),
            Procedure(centre=lambda X, mean: _less_own_mean(X - mean)),
            Procedure(mean=lambda X: X.mean(keepdims=True)),
            Procedure(mean=lambda X: X.sum(axis=0)),
            Procedure(mean=lambda X: X.sum(axis=0) / (len(X) - 1)),
        ),
    ),
    "uint8-overflow": Mistake(
        "Arithmetic on bytes",
        "arithmetic on bytes has overflowed",
        "Bytes hold only 0 to 255, so 3 − 5 gives 254 in NumPy, and 0 in MATLAB. Here bytes were "
        "subtracted or multiplied, or values beyond that range were turned into bytes.",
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
        "the pixels were standardised",
        "Each pixel was divided by its standard deviation. That is a good choice for columns "
        "in different units, but it gives other eigenfaces.",
        "centre",
        (Procedure(centre=_standardised),),
    ),
    "gram-vectors": Mistake(
        "The small matrix’s eigenvectors",
        "these are the Gram matrix’s eigenvectors, and not yet eigenfaces",
        "These are the eigenvectors of the Gram matrix, with one entry for each face. They say how "
        "to mix the faces, and that mixing was left out.",
        "trick",
        (Procedure(lift=lambda columns, _A: columns.T),),
    ),
    "rows-for-columns": Mistake(
        "Rows for columns",
        "the solver’s rows were taken for its columns",
        "An eigensolver gives its eigenvectors as columns. Here its rows were taken, sorted or "
        "reversed.",
        "eigenvectors",
        (Procedure(solve=_rows_taken), Procedure(solve=_rows_reversed)),
    ),
    "unsorted": Mistake(
        "No sorting",
        "the eigenvectors are not sorted from the largest eigenvalue down",
        "They were left in the solver’s order. eigh gives the smallest first, and eig promises no "
        "order at all.",
        "eigenvectors",
        (Procedure(solve=_smallest_first),),
    ),
    "not-converged": Mistake(
        "Too few rounds",
        "the eigenvectors have not converged",
        "An iteration such as QR or the power method was stopped too early. It is slowest to "
        "separate eigenvectors whose eigenvalues are nearly equal.",
        "eigenvectors",
        (Procedure(solve=_unfinished),),
    ),
    "skipped-leading": Mistake(
        "The first ones left out",
        "the first eigenfaces were left out",
        "That can help recognition when the light varies. But these are no longer the directions "
        "of most variance, so they rebuild a face badly.",
        "light",
        (Procedure(solve=_without_first_three),),
    ),
    "not-unit-length": Mistake(
        "No normalising",
        "the eigenfaces do not have length 1",
        "They were not brought to unit length. After the Gram trick, each is as long as the root "
        "of its eigenvalue.",
        "trick",
        (Procedure(normalise=lambda V: V),),
    ),
    "display-scaled": Mistake(
        "Stretched for display",
        "the eigenfaces were stretched for display",
        "To be drawn, an eigenface is shifted and scaled to grey levels. That copy is no longer "
        "of unit length, nor at right angles to the others, so do not compute with it.",
        "faces",
        (Procedure(normalise=_stretched),),
    ),
    "noise-vector": Mistake(
        "One eigenface too many",
        "there is one eigenface too many",
        "A vector beyond the rank was kept. Its eigenvalue is zero, so it is nothing but rounding "
        "error. Centring leaves n faces with at most n − 1 directions.",
        "rank",
        (Procedure(most=lambda n: n),),
    ),
    "wrong-variances": Mistake(
        "The wrong variances",
        "these are not the variances along the eigenfaces",
        "These are not the variances along the eigenfaces. Singular values must be squared, and "
        "values must be sorted together with their vectors.",
        "eigenvectors",
        (Procedure(variances=lambda values, _n: np.sqrt(values.clip(0))),),
    ),
    "weights-not-centred": Mistake(
        "Projecting without centring",
        "the faces were projected without taking the mean away",
        "The face itself was projected, and not the face minus the mean.",
        "faces",
        (Procedure(project=lambda X, _A, V: X @ V.T),),
    ),
    "mean-not-added": Mistake(
        "The mean not added back",
        "the mean was not added back",
        "The weights rebuild only a face’s difference from the mean, and the mean was left out.",
        "faces",
        (Procedure(rebuild=lambda _mean, W, V: W @ V),),
    ),
    "test-in-fit": Mistake(
        "Test images in the fit",
        "the test images were fitted with the training set",
        "The mean and the eigenfaces must come from the training set alone. Otherwise the test "
        "set is not new to them, and its errors come out too low.",
        "rank",
        (),
    ),
    "test-own-mean": Mistake(
        "The test set’s own mean",
        "the test images were centred by their own mean",
        "A test image must be treated like a training image: take away the training set’s mean. "
        "Otherwise its weights depend on the other test images.",
        "faces",
        (),
    ),
    "matched-itself": Mistake(
        "A photo matched with itself",
        "each photo was matched with itself",
        "A photo is at distance zero from itself, so that always gives the right name. Leave the "
        "photo out of its own search.",
        "yourself",
        (),
    ),
}
# These change the matrix that is solved, and with it everything that follows.
OF_THE_MATRIX = ("not-centred", "wrong-mean", "uint8-overflow", "standardised")
