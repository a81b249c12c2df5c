"""Judge a student's eigenfaces: their directions, their order and their lengths."""

from dataclasses import replace

import numpy as np

from pca_core.arrays import Floats, at_unit_length
from pca_core.diagnosis import ordering
from pca_core.diagnosis.conventions import Arrangement, Given, arrangements, wrong_shape
from pca_core.diagnosis.directions import Directions, are_parallel
from pca_core.diagnosis.findings import Finding, Judgement, about_nan, found
from pca_core.diagnosis.homework import Context
from pca_core.diagnosis.method import Attempt
from pca_core.diagnosis.mistakes import OF_THE_MATRIX
from pca_core.diagnosis.problem import Problem
from pca_core.diagnosis.swapped_rows import TESTED, come_from_rows, mixed_by_rows

UNIT_LENGTH = 2e-3
COMPARED = 6  # of the first vectors, with those of a mistake made on purpose
SAME_DIRECTION = 0.9999  # the cosine
SAME_PATTERN = 0.995  # likewise, with room for rounding to bytes
NEIGHBOURS = 1.5  # eigenvalues within this factor of each other
FAR_ERROR = 0.01  # the share of an unfinished solver's error that lies beyond the neighbours


def judge(given: Given, problem: Problem, _: Context) -> Judgement:
    most = max(problem.n, problem.d)
    options = [option for option in arrangements(given, problem) if len(option.flat) <= most]
    options.sort(key=lambda option: -_promise(option, problem))
    if not options and not _short(given, problem):
        raise wrong_shape(
            given, f"k eigenfaces of {problem.d:,} values each, as rows, columns or pictures"
        )
    if not options:
        return _judge_short(given, problem)
    measured = []
    judgements = []
    for option in options:
        # Beyond those of the Gram matrix, there can only be vectors of no variance.
        measured.append(Directions(option.rows[: problem.n + 1], problem.V, problem))
        if judgement := _if_eigenvectors(option, measured[-1]):
            if not judgement.findings:
                return judgement
            judgements.append(judgement)
    if judgements:
        return judgements[0]

    fact = about_nan("eigenfaces", given.values) or _facts(measured[0])
    for option, directions in zip(options, measured, strict=True):
        if _are_stretched(option, problem):
            values = f"{given.values.min():.3g} to {given.values.max():.3g}"
            stretched = f"Your eigenfaces have the right patterns, but values from {values}."
            return replace(found("display-scaled", stretched), rows=option.rows)
        if _are_unfinished(directions):
            return replace(found("not-converged", _how_far(directions)), rows=option.rows)
        if mixed_by_rows(directions.mixes, problem) or _are_rows_of_the_covariance(option, problem):
            return replace(found("rows-for-columns", fact), rows=option.rows)
    if (
        problem.n == problem.d
        and (gram := _judge_short(given, problem)).findings[0].mistake == "gram-vectors"
    ):
        return gram
    firsts = [option.some(slice(min(COMPARED, (len(option.flat) + 1) // 2))) for option in options]

    def gives(run: Attempt) -> bool:
        made = run.eigenfaces(COMPARED)
        differs = not _point_alike(made, problem.V)
        return differs and any(
            _point_alike(own, made) and not _point_alike(own, problem.V) for own in firsts
        )

    return replace(found(problem.reproduced(OF_THE_MATRIX, gives), fact), rows=options[0].rows)


def _promise(option: Arrangement, problem: Problem) -> float:
    """Score a layout. In the right one, even wrong vectors mostly lie among the faces."""
    shares = np.square(
        at_unit_length(np.nan_to_num(option.some(slice(COMPARED)), posinf=0, neginf=0))
        @ problem.V.T
    )
    return round(float((shares @ (1 + problem.eigenvalues / problem.eigenvalues[0])).mean()), 6)


def _if_eigenvectors(option: Arrangement, directions: Directions) -> Judgement | None:
    if (findings := ordering.findings_of(directions, "eigenface")) is None:
        return None
    problem = directions.problem
    is_real = directions.captured > problem.eigenvalues[-1] / 2
    is_real &= directions.is_eigenvector if findings else True
    if len(others := np.flatnonzero(is_real & (np.abs(directions.lengths - 1) > UNIT_LENGTH))):
        place = others[0]
        fact = f"Your eigenface {place + 1} has length {directions.lengths[place]:,.4g}, not 1."
        # Until it is normalised, a vector beyond the rank is too short to do any harm.
        findings = [f for f in findings if f.mistake != "noise-vector"]
        findings.append(Finding("not-unit-length", fact))

    count = min(directions.k, problem.rank)
    signs = np.diagonal(directions.coordinates)[:count]
    is_exact = directions.are_same(directions.captured, problem.leading(directions.k))
    is_approximate = not (is_exact & directions.is_eigenvector)[:count].all()
    seen = {
        "other signs": (signs < -0.9).any(),
        f"the first {count:,} of {problem.rank:,} eigenfaces": count < problem.rank,
        "an approximate solver": is_approximate,
        "another basis for a repeated eigenvalue": not is_approximate
        and (np.abs(signs) < 0.9).any(),
        "a last vector of no variance": directions.k > problem.rank,
    }
    phrases = () if findings else (phrase for phrase, is_seen in seen.items() if is_seen)
    return Judgement(tuple(findings), (*option.conventions, *phrases), option.rows, count)


def _are_stretched(option: Arrangement, problem: Problem) -> bool:
    """Return whether they are the right ones, shifted and scaled so that none is negative."""
    own, right = (
        rows - rows.mean(axis=1, keepdims=True)
        for rows in (option.some(slice(COMPARED)), problem.V[:COMPARED])
    )
    return bool(option.flat.min() >= 0) and are_parallel(own, right, SAME_PATTERN)


def _are_unfinished(directions: Directions) -> bool:
    """Return whether each is a mix of the right one and of those with nearly its eigenvalue.

    An iteration removes far eigenvalues first. A fit to other images is off in every direction.
    """
    problem = directions.problem
    count = min(directions.k, problem.rank)
    shares = np.square(directions.coordinates[:count])
    ratios = problem.eigenvalues / problem.eigenvalues[:count, None]
    far = 1 - (shares * (np.abs(np.log(ratios)) < np.log(NEIGHBOURS))).sum(axis=1)
    errors = 1 - np.diagonal(shares)
    return bool(np.median(errors) < 0.1 and far.sum() < FAR_ERROR * errors.sum())


def _how_far(directions: Directions) -> str:
    cosines = np.abs(np.diagonal(directions.coordinates)).clip(0, 1)
    worst = int(cosines.argmin())
    return (
        f"Your eigenfaces are nearly right. Number {worst + 1} is the farthest: it is "
        f"{np.degrees(np.arccos(cosines[worst])):.2g}° from the right one, a cosine of "
        f"{cosines[worst]:.5f}."
    )


def _are_rows_of_the_covariance(option: Arrangement, problem: Problem) -> bool:
    rows = option.some(slice(TESTED))
    backwards = Directions(rows[:, ::-1], problem.V, problem)
    is_reversed = (
        backwards.is_eigenvector.all()
        and not Directions(rows, problem.V, problem).is_eigenvector.all()
    )
    return bool(is_reversed) or come_from_rows(rows, problem.V.T)


def _point_alike(own: Floats, others: Floats) -> bool:
    return own.shape[1] == others.shape[1] and are_parallel(own, others, SAME_DIRECTION)


def _facts(directions: Directions) -> str:
    facts = []
    cosines = np.triu(np.abs(directions.cosines[:TESTED, :TESTED]))
    if cosines.max() > 0.02:
        first, second = np.argwhere(cosines > cosines.max() / 2)[0]
        degrees = np.degrees(np.arccos(min(cosines[first, second], 1)))
        facts.append(
            f"Your eigenfaces {first + 1} and {second + 1} are {degrees:.0f}° apart, not 90°."
        )
    angles = np.degrees(np.arccos(np.abs(np.diagonal(directions.coordinates)).clip(0, 1)))
    if angles.max() > 0.1:
        place = int(np.argmax(angles > min(1, angles.max() / 2)))
        facts.append(f"Your eigenface {place + 1} is {angles[place]:.2g}° from the right one.")
    if len(unused := directions.unused_images):
        listed = ", ".join(map(str, unused[:5])) + (", …" if len(unused) > 5 else "")
        facts.append(
            f"{len(unused):,} of the images play no part in them: {listed}, counting from 0."
        )
    return " ".join(facts) or "Your eigenfaces are not all at right angles, and in the right order."


def _short(given: Given, problem: Problem) -> list[Floats]:
    """Return it as rows with one entry for each image, if it can be read so."""
    matrix = np.atleast_2d(given.values)
    both = (matrix.T, matrix) if matrix.ndim == 2 else ()
    return [rows for rows in both if rows.shape[1] == problem.n >= len(rows)]


def _judge_short(given: Given, problem: Problem) -> Judgement:
    fact = (
        f"Your eigenfaces have {problem.n:,} entries, one for each image, where a picture has "
        f"{problem.d:,}."
    )
    for rows in _short(given, problem):
        directions = Directions(rows[:TESTED], problem.U.T, problem)
        has_variance = directions.captured > problem.eigenvalues[-1] / 2
        if directions.is_eigenvector.all() and has_variance.any():
            return found("gram-vectors", fact)
    for rows in _short(given, problem):
        if come_from_rows(rows, problem.U):
            return found("gram-vectors", fact)
        if come_from_rows(rows, problem.V.T):  # the columns of an SVD's last factor
            return found("rows-for-columns", fact)
    return found(None, fact)
