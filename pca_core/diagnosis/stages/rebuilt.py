"""Judge a student's reconstructions, and work out how many eigenfaces they used."""

from dataclasses import replace

import numpy as np

from pca_core.arrays import Floats
from pca_core.diagnosis.conventions import Arrangement, Given, arrangements, is_near, wrong_shape
from pca_core.diagnosis.directions import LOSS, LOSS_AT_THE_END, LOSS_IF_ITERATIVE
from pca_core.diagnosis.findings import Finding, Judgement, about_nan, first_that_explains, found
from pca_core.diagnosis.homework import Context
from pca_core.diagnosis.method import Attempt
from pca_core.diagnosis.mistakes import OF_THE_MATRIX
from pca_core.diagnosis.problem import Problem
from pca_core.diagnosis.stages import face_by_face

TOLERANCE = 1e-3
ROUNDED_MEAN = 1.0  # grey levels
FACES = slice(8)  # that are compared with those of a mistake made on purpose
SHOWN_IN_REBUILT = (*OF_THE_MATRIX, "rows-for-columns", "not-unit-length")
NOT_CENTRED = (
    "On average, your reconstructions are the mean face plus the mean’s own reconstruction."
)
NO_MEAN = "On average, your reconstructions are zero, and not the mean face."
NEITHER = (
    "On average, your reconstructions are the mean’s own reconstruction, and not the mean face."
)


def judge(given: Given, problem: Problem, context: Context) -> Judgement:
    """Judge the reconstructions of the training set, of the test set, or of some single images."""
    if fact := about_nan("reconstructions", given.values):
        return found(None, fact)
    own = _of_training_set(given, problem, context.eigenfaces) if _options(given, problem) else None
    judgement = first_that_explains(
        own, lambda: face_by_face.reconstructions(given, problem, context)
    )
    if not judgement:
        raise wrong_shape(given, f"rebuilt images with {problem.d:,} values each")
    return judgement


def _of_training_set(given: Given, problem: Problem, eigenfaces: Judgement | None) -> Judgement:
    options = sorted(_options(given, problem), key=lambda option: -_promise(option, problem))
    rebuilt = options[0].rows
    average = rebuilt.mean(axis=0)
    varying = rebuilt - average
    unit = _unit(average, varying, problem)
    if unit != 1:
        rebuilt, average, varying = rebuilt / unit, average / unit, varying / unit
    conventions = (*options[0].conventions, problem.units[unit])

    own = None if eigenfaces is None else eigenfaces.rows
    for V in (problem.V,) if own is None else (own, problem.V):
        weights = problem.W if V is problem.V else problem.A @ V.T
        k = _count(varying @ V.T, weights)
        due = weights[:, :k] @ V[:k]
        if is_near(varying, due, TOLERANCE) or (
            k == 0 and is_near(rebuilt, problem.mean + due, TOLERANCE)
        ):
            if judgement := _by_average(average, V[:k], conventions, problem):
                return replace(judgement, k=min(k, problem.rank))
        elif face_by_face.are_as_pixels(rebuilt, problem.mean + due, problem):
            return Judgement(conventions=(*conventions, face_by_face.AS_PIXELS), k=k)
    if k := _nearly_the_best(varying, problem):
        approximate = (*conventions, "an approximate solver")
        if judgement := _by_average(average, problem.V[:0], approximate, problem):
            return replace(judgement, k=k)

    error = np.sqrt(np.square(rebuilt - problem.X).mean())
    fact = (
        f"Your reconstructions are {error:,.4g} off in a typical pixel, and are not a projection "
        "on the first eigenfaces."
    )
    return found(None if eigenfaces else _reproduced(rebuilt, varying, unit, problem), fact)


def _options(given: Given, problem: Problem) -> list[Arrangement]:
    return [option for option in arrangements(given, problem) if len(option.flat) == problem.n]


def _promise(option: Arrangement, problem: Problem) -> float:
    """Score a layout.

    In the right one, reconstructions resemble the images, or for k = 0 the mean.
    """
    some, faces = option.some(FACES), problem.X[FACES]
    likeness = np.vdot(some - some.mean(axis=0), faces - faces.mean(axis=0))
    is_varied = np.ptp(some, axis=0).max() > 1e-5 * np.abs(some).max()
    return float(likeness if is_varied else np.vdot(some, faces))


def _unit(average: Floats, varying: Floats, problem: Problem) -> float:
    """Tell the unit by the brightness, or without the mean, by how near the images they come."""
    ratio = np.linalg.norm(average) / np.linalg.norm(problem.mean)
    if (
        not any(unit / 3 < ratio < 3 * unit for unit in problem.units)
        or abs(average.mean()) < average.std()
    ):
        ratio = np.vdot(varying, varying) / np.vdot(varying, problem.A)  # 1 for a projection
    return min(problem.units, key=lambda unit: abs(np.log(ratio / unit))) if ratio > 0 else 1


def _count(found_weights: Floats, weights: Floats) -> int:
    """Count the eigenfaces that were used: up to the last whose weights are mostly there."""
    energy = np.square(weights).sum(axis=0)
    is_used = (found_weights * weights).sum(axis=0) > energy / 2
    is_used &= energy > 1e-12 * np.nanmax(energy)
    return int(np.flatnonzero(is_used).max(initial=-1)) + 1


def _by_average(
    average: Floats, V: Floats, conventions: tuple[str, ...], problem: Problem
) -> Judgement | None:
    mean = problem.mean
    seen = mean @ V.T @ V
    size = np.linalg.norm(mean) + np.sqrt(problem.eigenvalues.sum() / problem.n)
    not_centred = Finding("weights-not-centred", NOT_CENTRED)
    cases: list[tuple[Floats | float, tuple[Finding, ...]]] = [
        (mean, ()),
        (0, (Finding("mean-not-added", NO_MEAN),)),
        (mean + seen, (not_centred,)),
        (seen, (Finding("weights-not-centred", NEITHER), Finding("mean-not-added", NEITHER))),
    ]
    for expected, findings in cases:
        if np.linalg.norm(average - expected) <= TOLERANCE * size:
            return Judgement(findings, conventions)
    is_rounded = problem.rounded_means and np.abs(average - mean).max() < ROUNDED_MEAN
    return Judgement(conventions=conventions) if is_rounded else None


def _kept(varying: Floats, problem: Problem) -> Floats:
    """Return, for each right eigenface, the share of its weights that is there, (rank,)."""
    return (problem.U * (varying @ problem.V.T)).sum(axis=0) / np.sqrt(problem.eigenvalues)


def _are_from_the_last(varying: Floats, problem: Problem) -> bool:
    """Return whether they are made of the smallest eigenfaces, and the noise before those."""
    kept = _kept(varying, problem)
    is_whole = (kept > 1 - TOLERANCE) & (kept < 1.5)
    count = int(np.argmin(is_whole[::-1]))
    others = kept[: len(kept) - count]
    noise = problem.n - problem.rank if problem.n <= problem.d else 0
    return bool(count > 2 and others.min() > -TOLERANCE and others.sum() < noise + TOLERANCE)


def _nearly_the_best(varying: Floats, problem: Problem) -> int:
    """Return k for a projection that keeps nearly as much as k eigenfaces do, and otherwise 0."""
    kept = _kept(varying, problem)
    k = round(kept.sum())  # the trace of a projection
    if not 0 < k <= problem.rank or abs(kept.sum() - k) > 0.01:
        return 0
    most = problem.eigenvalues[:k].sum()
    error = np.square(problem.A - varying).sum() - (problem.eigenvalues.sum() - most)
    allowed = LOSS + LOSS_IF_ITERATIVE * problem.leeway(k)
    keeps_enough = error / most <= allowed[-1] + LOSS_AT_THE_END
    return k if keeps_enough and abs(1 - kept[0]) <= allowed[0] else 0


def _reproduced(rebuilt: Floats, varying: Floats, unit: float, problem: Problem) -> str | None:
    if _are_from_the_last(varying, problem):
        return "unsorted"
    sizes = np.linalg.eigvalsh(
        varying @ varying.T if problem.n <= problem.d else varying.T @ varying
    )
    k = int((sizes > 1e-10 * sizes[-1]).sum())

    def gives(run: Attempt) -> bool:
        V = run.eigenfaces(k + 1)  # one may be of no variance
        made = (run.rebuilt(V[:count], FACES) for count in (k, k + 1))
        scale = np.abs(run.X[0]).sum() / np.abs(problem.X[0]).sum()
        # By their errors, for with many eigenfaces any method comes near the images.
        faces = problem.X[FACES]
        return any(is_near(each / scale - faces, rebuilt[FACES] - faces, 0.01) for each in made)

    return problem.reproduced(SHOWN_IN_REBUILT, gives, unit)
