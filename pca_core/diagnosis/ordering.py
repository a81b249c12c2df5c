"""Check that right directions are the first ones, are in order, and are not too many."""

import numpy as np

from pca_core.arrays import Array
from pca_core.diagnosis.directions import Directions
from pca_core.diagnosis.findings import Finding

COMPARED = 6  # of the first vectors. Later ones may come from an approximate solver.


def findings_of(
    directions: Directions, noun: str, check_angles: bool = True
) -> list[Finding] | None:
    """Return no findings if they are right, and None if they are no eigenvectors in any order."""
    problem, k = directions.problem, directions.k

    def are_leading(chosen: Array) -> bool:
        is_square = not check_angles or directions.are_at_right_angles(chosen)
        return directions.capture_the_most(chosen) and is_square

    everyone = np.arange(k)
    if are_leading(everyone):
        return []
    if problem.rank < k <= problem.n and are_leading(everyone[: problem.rank]):
        return [Finding("noise-vector", _about_noise(directions, noun))]
    if _are_unsorted(directions) or are_leading(np.argsort(-directions.captured)):
        return [Finding("unsorted", _about_order(directions, noun))]
    if skipped := _skipped(directions):
        fact = f"Your {noun} 1 should be number {skipped + 1}. The others follow it in order."
        return [Finding("skipped-leading", fact)]
    return None


def _skipped(directions: Directions) -> int:
    """Count the eigenvectors that were left out before the student's first."""
    first = int(np.abs(directions.coordinates[0]).argmax())
    count = min(directions.k, directions.problem.rank - first, COMPARED)
    due = directions.problem.eigenvalues[first : first + count]
    follow = directions.is_eigenvector[:count] & directions.are_same(
        directions.eigenvalues[:count], due
    )
    return first if follow.all() else 0


def _are_unsorted(directions: Directions) -> bool:
    problem = directions.problem
    sound = np.flatnonzero(directions.is_eigenvector)
    # The Gram matrix's zero eigenvalues give noise, and unsorted, that may come first.
    noise = np.flatnonzero(~directions.is_eigenvector)
    is_noise = len(noise) <= problem.n - problem.rank and (
        len(sound) >= problem.rank or (noise == np.arange(len(noise))).all()
    )
    if not len(sound) or not is_noise or not directions.are_at_right_angles(sound):
        return False
    captured = directions.eigenvalues[sound]
    rises = (captured[1:] > captured[:-1]) & ~directions.are_same(captured[1:], captured[:-1])
    # In order but not from the top, the first ones may have been skipped.
    are_few = len(sound) < problem.rank / 2 or not captured.any()
    are_smallest = captured[-1] < 1.01 * problem.eigenvalues[-1] and are_few
    return bool(rises.any() or are_smallest)


def _about_order(directions: Directions, noun: str) -> str:
    problem = directions.problem
    is_misplaced = ~directions.are_same(directions.captured, problem.leading(directions.k))
    place = int(
        np.argmax(is_misplaced & (directions.is_eigenvector | ~directions.is_eigenvector.any()))
    )
    own, due = (
        values[place] / problem.eigenvalues.sum()
        for values in (directions.captured, problem.leading(directions.k))
    )
    share = f"{100 * own:.3g} % of the variance"
    return f"Your {noun} {place + 1} holds {share}, but it should hold {100 * due:.3g} %."


def _about_noise(directions: Directions, noun: str) -> str:
    rank = directions.problem.rank
    fact = f"These images have only {rank:,} eigenfaces, and you have {directions.k:,}."
    cosines = np.abs(directions.cosines[rank:])
    if not cosines.any():
        return f"{fact} The last is zero or NaN."
    extra, other = np.unravel_index(cosines.argmax(), cosines.shape)
    degrees = np.degrees(np.arccos(min(cosines.max(), 1)))
    return (
        f"{fact} Your {noun} {rank + extra + 1} is {degrees:.0f}° from number {other + 1}, not 90°."
    )
