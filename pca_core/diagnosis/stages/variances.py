"""Judge a student's variances, which may be the eigenvalues times any usual factor."""

import numpy as np

from pca_core.arrays import Floats, at_unit_length
from pca_core.diagnosis.conventions import Given, is_near, wrong_shape
from pca_core.diagnosis.findings import Judgement, about_nan, found
from pca_core.diagnosis.homework import Context
from pca_core.diagnosis.method import Attempt
from pca_core.diagnosis.mistakes import OF_THE_MATRIX
from pca_core.diagnosis.problem import Problem

TOLERANCE = 5e-4
FLOOR = 1e-5  # of the largest, for float32
SHORTFALL = 0.6  # of an iterative solver's last values, at most
SHORTFALL_AT_THE_END = 0.2  # as from a solver that goes through the images in batches
COMPARED = 6
MOST_SKIPPED = 10


def judge(given: Given, problem: Problem, context: Context) -> Judgement:
    values = _as_list(given)
    if values.ndim != 1 or len(values) > max(problem.n, problem.d):
        raise wrong_shape(given, "one value for each eigenface")
    right = problem.leading(len(values))
    leeway = SHORTFALL * problem.leeway(len(values))
    leeway += SHORTFALL_AT_THE_END * right[-1] / np.maximum(right, 1e-300)
    factors = _factors(problem)
    factor = min(factors, key=lambda factor: abs(factor * right[0] - values[0]))

    def are(own: Floats, due: Floats) -> bool:
        allowed = TOLERANCE * due + FLOOR * due.max()
        return bool(((own <= due + allowed) & (own >= due * (1 - leeway) - allowed)).all())

    if are(values, factor * right):
        return Judgement(conventions=factors[factor], k=min(len(values), problem.rank))

    if not (fact := about_nan("variances", values)):
        misses = np.abs(values - factor * right) / (factor * right + FLOOR * factor * right[0])
        place = int(np.argmax(misses > min(0.01, misses.max() / 2)))
        own, due = values[place], factor * right[place]
        fact = f"Your variance {place + 1} is {own:,.6g}, but it should be {due:,.6g}."
    if any(are(np.square(np.nan_to_num(values)), factor * right) for factor in factors):
        return found("wrong-variances", f"{fact} Yours are the square roots.")
    if context.eigenfaces:  # which are known to point the right way
        return found("wrong-variances", fact)
    if any(_are_among(values / factor, problem) for factor in factors):
        return found("unsorted", fact)
    for skipped in range(1, min(MOST_SKIPPED, problem.rank - 2) + 1):
        later = problem.leading(skipped + len(values))[skipped:]
        if len(values) > 2 and any(is_near(values, f * later, TOLERANCE) for f in factors):
            hint = f"The value that you gave should be number {skipped + 1} in the list."
            return found("skipped-leading", f"{fact} {hint}")

    def gives(run: Attempt) -> bool:
        count = min(COMPARED, len(values), problem.rank)
        own, made, due = at_unit_length(
            np.array([values[:count], run.variances[:count], right[:count]])
        )
        return (
            count > 2
            and np.allclose(own, made, rtol=1e-4, atol=0)
            and not is_near(own, due, TOLERANCE)
        )

    return found(problem.reproduced(OF_THE_MATRIX, gives), fact)


def _as_list(given: Given) -> Floats:
    """Return the values as a list, also from the diagonal matrix that MATLAB's solvers give."""
    values = np.atleast_1d(given.values.squeeze())
    is_square = values.ndim == 2 and len(values) == values.shape[1]
    return (
        values.diagonal()
        if is_square and not (values - np.diag(values.diagonal())).any()
        else values
    )


def _factors(problem: Problem) -> dict[float, tuple[str, ...]]:
    """Return the factors from the eigenvalues of A^T A, with the conventions that give each."""
    divisors = {problem.n - 1: "over n − 1", problem.n: "over n", 1: "not divided by n"}
    shares = {1 / problem.eigenvalues.sum(): ("variances as shares of the total",)}
    return shares | {
        unit**2 / divisor: (f"variances {how}", words)
        for unit, words in problem.units.items()
        for divisor, how in divisors.items()
    }


def _are_among(values: Floats, problem: Problem) -> bool:
    """Return whether these are eigenvalues in another order than from the largest down."""
    all_of_them = problem.leading(max(problem.n, problem.d))
    rounding = 1e-6 * all_of_them[0]
    if len(values) < 2 or not (np.diff(values) > rounding).any():
        return False
    # Either the smallest, of the one matrix or of the other, or the largest out of order.
    runs = [
        all_of_them[:size][-len(values) :]
        for size in (len(values), problem.n, problem.d)
        if size >= len(values)
    ]
    return any(
        np.allclose(np.sort(values)[::-1], run, rtol=TOLERANCE, atol=rounding) for run in runs
    )
