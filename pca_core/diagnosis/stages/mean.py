"""Judge a student's mean face."""

from collections.abc import Iterator

import numpy as np

from pca_core.arrays import Floats
from pca_core.diagnosis.conventions import Given, arrangements, wrong_shape
from pca_core.diagnosis.findings import Judgement, about_nan, found
from pca_core.diagnosis.homework import Context
from pca_core.diagnosis.problem import ROUNDED, Problem

TOLERANCE = 1e-4  # of the largest value, which leaves room for sums in float32


def judge(given: Given, problem: Problem, _: Context) -> Judgement:
    given = _without_repeats(given, problem)
    sizes = {problem.d, problem.n, 1}
    if problem.shape:
        sizes |= {problem.n * problem.d // side for side in problem.shape}
    if given.values.size not in sizes:
        raise wrong_shape(given, f"one value for each of the {problem.d:,} in an image")
    if fact := about_nan("mean", given.values):
        return found(None, fact)
    options = arrangements(given, problem) if given.values.size == problem.d else []
    for option in options:
        for unit, words in problem.units.items():
            if _equals(option.rows[0], unit * problem.mean):
                return Judgement(conventions=(*option.conventions, *given.conventions, words))
    for option in options:
        mean = option.rows[0]
        is_rounded = (mean % 1 == 0).all() and np.abs(mean - problem.mean).max() < 1
        if is_rounded and problem.rounded_means:
            return Judgement(conventions=(*option.conventions, *given.conventions, ROUNDED))

    if not given.values.any():
        return found("not-centred", "Your mean is zero everywhere.")
    if not options:
        fact = (
            f"Your mean has shape {given.values.shape}, but a mean face has {problem.d:,} values."
        )
    else:
        gap = min(
            np.abs(o.rows[0] / unit - problem.mean).max() for o in options for unit in problem.units
        )
        fact = f"Your mean is up to {gap:.3g} off the mean of these {problem.n:,} images."
    divisors = {1: "the sum of the images", problem.n - 1: "their sum over n − 1, and not over n"}
    for divisor, words in divisors.items():
        due = problem.mean * problem.n / divisor
        if any(_equals(o.rows[0], unit * due) for o in options for unit in problem.units):
            return found("wrong-mean", f"Your mean is {words}.")
    for other in _along_other_axes(problem):
        if any(_equals(given.values.ravel(), unit * other.ravel()) for unit in problem.units):
            return found("wrong-mean", fact)
    summed_as_bytes = problem.X.sum(axis=0) % 256 / problem.n
    return found(
        "uint8-overflow" if any(_equals(o.rows[0], summed_as_bytes) for o in options) else None,
        fact,
    )


def _without_repeats(given: Given, problem: Problem) -> Given:
    """Return a mean that was repeated for every image, as by repmat or np.tile, only once."""
    values = given.values
    if values.size == problem.n * problem.d:
        for axis in (0, -1):
            first = values.take([0], axis)
            if (values == first).all():
                return Given(given.name, first, ("the mean repeated for every image",))
    return given


def _along_other_axes(problem: Problem) -> Iterator[Floats]:
    yield problem.X.mean(axis=1)
    yield problem.X.mean(keepdims=True)
    yield np.full(problem.d, problem.X.mean())
    if problem.shape:
        stack = problem.X.reshape(-1, *problem.shape)
        for axis in range(1, stack.ndim):
            yield stack.mean(axis=axis)


def _equals(values: Floats, expected: Floats) -> bool:
    floor = 1e-9  # for images that were centred already
    tolerance = TOLERANCE * np.abs(expected).max() + floor
    return values.shape == expected.shape and bool(np.abs(values - expected).max() <= tolerance)
