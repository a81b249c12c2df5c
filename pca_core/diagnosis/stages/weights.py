"""Judge a student's weights. Their spread shows the eigenfaces, their mean the centring."""

import numpy as np

from pca_core.arrays import Floats
from pca_core.diagnosis import ordering
from pca_core.diagnosis.conventions import Given, is_near, wrong_shape
from pca_core.diagnosis.directions import Directions, are_parallel
from pca_core.diagnosis.findings import Judgement, about_nan, first_that_explains, found
from pca_core.diagnosis.homework import Context
from pca_core.diagnosis.method import Attempt
from pca_core.diagnosis.mistakes import OF_THE_MATRIX
from pca_core.diagnosis.problem import ROUNDED, Problem
from pca_core.diagnosis.stages import face_by_face
from pca_core.diagnosis.stages.face_by_face import UNUSED, without_last_zeros
from pca_core.diagnosis.swapped_rows import mixed_by_rows

TOLERANCE = 2e-3
FLOOR = 1e-4  # of the first weight's size, for float32 and for vectors of no variance
SHORTFALL_AT_THE_END = 0.1  # as from a solver that goes through the images in batches
COMPARED = 6
SAME_COURSE = 1 - 1e-5  # the cosine


def judge(given: Given, problem: Problem, context: Context) -> Judgement:
    """Judge the weights of the training set, of the test set, or of some single images."""
    own = _of_training_set(given, problem, context.eigenfaces) if _layouts(given, problem) else None
    judgement = first_that_explains(own, lambda: face_by_face.weights(given, problem, context))
    if not judgement:
        raise wrong_shape(
            given, f"k weights for each of the {problem.n:,} images, as rows or columns"
        )
    return judgement


def _of_training_set(given: Given, problem: Problem, eigenfaces: Judgement | None) -> Judgement:
    judgements = []
    for W, words in _layouts(given, problem):
        if eigenfaces and eigenfaces.rows is not None and W.shape[1] <= len(eigenfaces.rows):
            judgement = _by_own_eigenfaces(W, eigenfaces.rows[: W.shape[1]], problem)
        else:
            judgement = _by_themselves(W, problem)
        if judgement and not judgement.findings:
            k = min(W.shape[1], problem.rank)
            zeros = UNUSED if W.size < given.values.size else ""
            return Judgement(conventions=(words, zeros, *judgement.conventions), k=k)
        judgements.append(judgement)
    if named := next(filter(None, judgements), None):
        return named

    layouts = [W for W, _ in _layouts(given, problem)]
    fact = about_nan("weights", given.values) or _fact(layouts[0], problem, eigenfaces)
    if eigenfaces:
        return found(None, fact)

    def gives(run: Attempt) -> bool:
        made = run.weights(run.eigenfaces(COMPARED))
        return any(_vary_alike(W, made) and not _vary_alike(W, problem.W) for W in layouts)

    return found(problem.reproduced(OF_THE_MATRIX, gives), fact)


def _layouts(given: Given, problem: Problem) -> list[tuple[Floats, str]]:
    """Return each way to read the weights as (n, k), with that convention in words."""
    matrix = given.values[:, None] if given.values.ndim == 1 else given.values
    both = [(matrix, "one face’s weights per row"), (matrix.T, "one face’s weights per column")]
    return [
        (without_last_zeros(W), words)
        for W, words in both
        if W.ndim == 2 and len(W) == problem.n and W.shape[1] <= max(problem.n, problem.d)
    ]


def _by_own_eigenfaces(W: Floats, V: Floats, problem: Problem) -> Judgement | None:
    is_finite = np.isfinite(V).all(axis=1)
    W, V = W[:, is_finite], V[is_finite]
    due = problem.A @ V.T
    sizes = np.linalg.norm(due, axis=0)
    # An iterative solver's own weights are not quite the projections on its vectors.
    allowed = sizes * (TOLERANCE + problem.leeway(len(V))) + FLOOR * sizes.max()
    varying = W - W.mean(axis=0)
    signs = np.where((varying * due).sum(axis=0) < 0, -1, 1)
    scales: dict[str, Floats | float] = {words: unit for unit, words in problem.units.items()}
    scales["whitened weights"] = np.sqrt(problem.n - 1) / np.maximum(sizes, FLOOR * sizes.max())
    for words, scale in scales.items():
        if (np.linalg.norm(signs * varying / scale - due, axis=0) <= allowed).all():
            is_real = sizes > FLOOR * sizes.max()
            return _by_average(
                (signs * W.mean(axis=0) / scale)[is_real], V[is_real], words, problem
            )
    return None


def _by_themselves(W: Floats, problem: Problem) -> Judgement | None:
    """Judge weights without eigenfaces.

    Right weights are the Gram matrix's eigenvectors, each times the root of its eigenvalue.
    """
    varying = (W - W.mean(axis=0)).T
    sizes = np.linalg.norm(varying, axis=1)
    has_variance = sizes > 1e-5 * np.nanmax(sizes, initial=0)
    is_beyond = np.arange(len(sizes)) >= problem.rank
    kept = has_variance | ~is_beyond
    directions = Directions(varying[kept], problem.U.T, problem)
    findings = ordering.findings_of(directions, "weight", check_angles=False)
    if findings is None:
        mixes = directions.coordinates / problem.eigenvalues @ problem.U.T
        return (
            found("rows-for-columns", _fact(W, problem, None))
            if mixed_by_rows(mixes, problem)
            else None
        )
    if findings:
        return Judgement(tuple(findings))

    count = directions.k
    due = np.sqrt(problem.leading(count))
    allowed = TOLERANCE + problem.leeway(count) / 2
    allowed += SHORTFALL_AT_THE_END * np.square(due[-1] / np.maximum(due, 1e-150))
    implied = directions.coordinates @ problem.V
    averages = W.mean(axis=0)[kept]
    for unit, words in problem.units.items():
        if (np.abs(sizes[kept] / unit - due) <= allowed * due + FLOOR * due[0]).all():
            return _by_average(averages / unit, implied, words, problem)
    if (
        np.allclose(sizes[kept], np.sqrt(problem.n - 1), rtol=0.1)
        and np.abs(averages).max() < TOLERANCE
    ):
        return Judgement(conventions=("whitened weights",))
    if count > 1 and is_near(sizes[kept] / sizes[0], np.square(due / due[0]), TOLERANCE):
        excess = sizes[0] / due[0]
        fact = (
            f"Your first weights are {excess:,.4g} times their right size. Later ones are off by "
            "less."
        )
        return found("not-unit-length", fact)
    return None


def _by_average(averages: Floats, V: Floats, words: str, problem: Problem) -> Judgement | None:
    """Judge weights by their average over the images, which is zero if they are right."""
    spread = np.sqrt(problem.eigenvalues[0] / problem.n) * np.linalg.norm(V, axis=1).max()
    if np.linalg.norm(averages) <= TOLERANCE * spread:
        return Judgement(conventions=(words,))
    for rounded in problem.rounded_means:
        if is_near(averages, V @ (problem.mean - rounded), 0.01):
            return Judgement(conventions=(words, ROUNDED))
    if is_near(averages[:COMPARED], (V @ problem.mean)[:COMPARED], 0.01):
        fact = f"Your first weight averages {averages[0]:,.4g} over the images, not 0."
        return found("weights-not-centred", fact)
    return None


def _vary_alike(own: Floats, others: Floats) -> bool:
    """Return whether the first few weights vary alike over the faces."""
    count = min((own.shape[1] + 1) // 2, COMPARED)
    return are_parallel(own.T[:count], others.T, SAME_COURSE)


def _fact(W: Floats, problem: Problem, eigenfaces: Judgement | None) -> str:
    V = problem.V if eigenfaces is None or eigenfaces.rows is None else eigenfaces.rows
    count = min(W.shape[1], len(V))
    own, due = np.abs(W[:, :count]), np.abs(problem.A @ V[:count].T)
    unit = min(problem.units, key=lambda unit: np.abs(own[:, 0] / unit - due[:, 0]).mean())
    misses = np.nan_to_num(np.abs(own / unit - due))
    if misses.max() < TOLERANCE * due.max():
        if W.shape[1] > count:
            return f"You have {W.shape[1]:,} weights per image, but only {count:,} eigenfaces."
        return "Your weights have the right sizes, but their signs change from image to image."
    weight = int(np.argmax(misses.max(axis=0) > misses.max() / 10))
    image = int(misses[:, weight].argmax())
    return (
        f"Weight {weight + 1} of image {image} (counting from 0) has the size "
        f"{own[image, weight]:,.4g}, but it should be {unit * due[image, weight]:,.4g}."
    )
