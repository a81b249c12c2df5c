"""Compare a student's weights or reconstructions with the right ones, face by face.

The training set's can be judged by how they vary together. Those of test images, or of one face,
cannot. So each way to centre a face is tried, the right one first.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Floats
from pca_core.diagnosis.conventions import Arrangement, Given, arrangements, is_near
from pca_core.diagnosis.findings import SOME, TEST, TRAINING, Finding, Judgement, found
from pca_core.diagnosis.homework import Context
from pca_core.diagnosis.problem import ROUNDED, Problem

TOLERANCE = 2e-3
MOST_SINGLES = 20  # faces that are looked for among all the images
SCREENED = 8  # faces
MOST_WRAPPED = 0.1  # of the pixels
UNUSED = "last weights that were left at zero"
AS_PIXELS = "reconstructions clipped or rounded"


@dataclass(frozen=True, eq=False)
class Centring:
    """This is one way to centre some faces, with what it leads to."""

    centred: Floats  # (m, d)
    added: Floats  # (d,), what is added back to rebuild a face
    finding: Finding | None = None
    convention: str = ""


def weights(given: Given, problem: Problem, context: Context) -> Judgement | None:
    """Return the judgement, or None if the array has no shape that weights could have."""
    matrix = np.atleast_2d(given.values)
    V = _eigenfaces(problem, context)
    leeway = 0 if context.eigenfaces else problem.leeway(len(V))
    spreads = np.sqrt(problem.leading(len(V)) / (problem.n - 1))
    scales: dict[str, Floats] = {
        words: np.full(len(V), unit) for unit, words in problem.units.items()
    }
    scales["whitened weights"] = 1 / np.maximum(spreads, 1e-300)
    tried = []
    for own in map(without_last_zeros, (matrix, matrix.T) if matrix.ndim == 2 else ()):
        k = min(own.shape[1], len(V))
        if own.shape[1] > max(problem.n, problem.d) or (context.eigenfaces and k < own.shape[1]):
            continue
        allowed = (TOLERANCE * spreads[0] / 10 + (TOLERANCE + leeway) * spreads)[:k]
        for faces, X in _candidates(len(own), problem, context):
            tried.append(faces)
            for way in _centrings(X, faces, problem):
                due = way.centred @ V[:k].T
                for words, scale in scales.items():
                    if _are_weights(own[:, :k] / scale[:k], due, faces, allowed):
                        return _judgement(way, (words,), k, faces)
    if not tried:
        return None
    whose = "any one image" if tried[0] == SOME else tried[0]
    return found(
        None, f"Your weights are not those of {whose}, after the training set’s mean is taken away."
    )


def reconstructions(given: Given, problem: Problem, context: Context) -> Judgement | None:
    """Return the judgement, or None if the array has no shape that pictures could have."""
    V = _eigenfaces(problem, context)
    tried = []
    for option in arrangements(given, problem):
        for faces, X in _candidates(len(option.flat), problem, context):
            tried.append(faces)
            # Most ways fail on the first few faces already, and trying all of them is slow.
            some = slice(None) if faces == SOME else slice(SCREENED)
            for way in _centrings(X, faces, problem, and_no_mean=True):
                if not _judged_by(way, option, faces, V, problem, some):
                    continue
                if judgement := _judged_by(way, option, faces, V, problem, slice(None)):
                    return judgement
    if not tried:
        return None
    whose = "any of the images" if tried[0] == SOME else tried[0]
    return found(
        None, f"Your reconstructions are not a projection of {whose} on the first eigenfaces."
    )


def _judged_by(
    way: Centring, option: Arrangement, faces: str, V: Floats, problem: Problem, some: slice
) -> Judgement | None:
    """Return the judgement if this way of centring gives some of the reconstructions."""
    W = way.centred[some] @ V.T
    for unit, words in problem.units.items():
        own = option.some(some) / unit
        varying, k = _nearest_reconstructions(own - way.added, W, V, faces)
        due = way.added + varying
        seen = (*option.conventions, words)
        if is_near(own - way.added, varying, TOLERANCE) or is_near(own, due, 1e-6):
            return _judgement(way, seen, k, faces)
        if are_as_pixels(own, due, problem) and way.added.any():
            return _judgement(way, (*seen, AS_PIXELS), k, faces)
        if not way.finding and (wrapped := _wrapped_pixels(own, due)):
            return found("uint8-overflow", wrapped)
    return None


def without_last_zeros(W: Floats) -> Floats:
    """Return weights, (m, k), without the columns at the end that were never filled in."""
    used = np.flatnonzero(W.any(axis=0))
    return W[:, : used[-1] + 1] if len(used) else W


def are_as_pixels(rebuilt: Floats, due: Floats, problem: Problem) -> bool:
    """Return whether reconstructions are the right ones, clipped or rounded to grey levels."""
    white = 255 / max(problem.units)
    is_in_levels = np.ptp(problem.mean) > white / 12
    return bool(
        is_in_levels and np.abs(rebuilt.clip(0, white) - due.clip(0, white)).max() <= white / 250
    )


def _eigenfaces(problem: Problem, context: Context) -> Floats:
    own = context.eigenfaces.rows if context.eigenfaces else None
    return problem.V if own is None else np.nan_to_num(own)


def _candidates(count: int, problem: Problem, context: Context) -> Iterator[tuple[str, Floats]]:
    """Yield the faces that so many rows may belong to."""
    if context.test is not None and count == len(context.test):
        yield TEST, context.test
    if count == problem.n:
        yield TRAINING, problem.X
    elif count <= MOST_SINGLES:
        yield SOME, problem.X if context.test is None else np.vstack([problem.X, context.test])


def _centrings(
    X: Floats, faces: str, problem: Problem, and_no_mean: bool = False
) -> Iterator[Centring]:
    mean = problem.mean
    yield Centring(X - mean, mean)
    for rounded in problem.rounded_means:
        yield Centring(X - rounded, rounded, convention=ROUNDED)
    if faces == TEST and len(X) > 1:
        own = X.mean(axis=0)
        finding = Finding("test-own-mean", "The test images were centred by their own mean.")
        yield Centring(X - own, own, finding)
        yield Centring(X - own, mean, finding)
    fact = "Your numbers are those of the faces themselves, without the mean taken away."
    yield Centring(X, mean, Finding("weights-not-centred", fact))
    for rounded in problem.rounded_means:
        finding = Finding(
            "uint8-overflow", "Your numbers are those of bytes minus a mean in bytes."
        )
        yield Centring((X - rounded) % 256, rounded, finding)
        yield Centring(np.maximum(X - rounded, 0), rounded, finding)
    if and_no_mean:
        fact = "Your reconstructions are only the faces’ differences from the mean."
        yield Centring(X - mean, 0 * mean, Finding("mean-not-added", fact))


def _are_weights(own: Floats, due: Floats, faces: str, allowed: Floats) -> bool:
    """Compare weights whatever their signs. Each of `SOME` may be any of the due rows."""
    if faces == SOME:
        misses = np.abs(np.abs(own[:, None]) - np.abs(due))
        return bool((misses <= 3 * allowed).all(axis=2).any(axis=1).all())
    signs = np.where((own * due).sum(axis=0) < 0, -1, 1)
    return bool((np.sqrt(np.square(signs * own - due).mean(axis=0)) <= allowed).all())


def _nearest_reconstructions(own: Floats, W: Floats, V: Floats, faces: str) -> tuple[Floats, int]:
    """Return the sums of eigenfaces that come nearest to these rows, and the largest k in them."""
    found_weights = own @ V.T

    def gains(weights: Floats, row: Floats) -> Array:
        """Return by how much the squared error falls with 0, 1, 2, … eigenfaces."""
        steps = weights * (2 * row - weights)
        return np.pad(steps.cumsum(axis=1), [(0, 0), (1, 0)])

    if faces != SOME:
        k = int(gains(W, found_weights).sum(axis=0).argmax())
        return W[:, :k] @ V[:k], k
    tables = [gains(W, row) for row in found_weights]
    best = [np.unravel_index(table.argmax(), table.shape) for table in tables]
    return np.array([W[face, :k] @ V[:k] for face, k in best]), int(max(k for _, k in best))


def _wrapped_pixels(own: Floats, due: Floats) -> str:
    """Return a fact if the reconstructions are right, but for pixels that wrapped round."""
    turns = np.rint((own - due) / 256)
    count = np.count_nonzero(turns)
    if not 0 < count < MOST_WRAPPED * own.size or np.abs(own - due - 256 * turns).max() > 1.5:
        return ""
    return (
        f"Your reconstructions are right, except for {count:,} pixels beyond 0 to 255, which have "
        "wrapped round from black to white or back."
    )


def _judgement(way: Centring, conventions: tuple[str, ...], k: int, faces: str) -> Judgement:
    findings = (way.finding,) if way.finding else ()
    return Judgement(findings, (*conventions, way.convention), k=k, faces=faces)
