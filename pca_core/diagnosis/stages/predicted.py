"""Judge the names that a student's recogniser gave, by nearest-neighbour rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from pca_core.arrays import Array, Floats
from pca_core.diagnosis.findings import Judgement, found
from pca_core.diagnosis.homework import Context, Homework
from pca_core.diagnosis.problem import Problem
from pca_core.errors import InputError
from pca_core.recognition.matching import DISTANCES, Matcher, Method, matcher_for

USUAL_KS = (50, 20, 10, 30, 40, 100, 5, 15, 25, 60, 80, 150, 200)
MOST_K = 100  # up to which every k is tried, for the plainest rules
SKIPS = (0, 3, 1, 2)
NEIGHBOURS = (1, 3, 5)
LISTED = 5  # images


@dataclass(frozen=True)
class NamingRule:
    method: Method
    k: int
    by_person_mean: bool = False  # as Turk and Pentland did

    def __str__(self) -> str:
        method = self.method
        rule = f"the {method.neighbours} nearest neighbours"
        if method.neighbours == 1:
            rule = "the nearest person’s mean" if self.by_person_mean else "the nearest neighbour"
        weights = f"{self.k} whitened weights" if method.whiten else f"{self.k} weights"
        skipped = f", after skipping {method.skip}" if method.skip else ""
        fisher = "Fisherfaces from " if method.fisher else ""
        return f"{rule} by {DISTANCES[method.distance]} distance, on {fisher}{weights}{skipped}"


def judge(homework: Homework, problem: Problem, context: Context) -> Judgement:
    """Judge the names of the test images, or without those, of each image among the others."""
    subjects, predicted, test = homework.subjects, homework.predicted, context.test
    assert predicted is not None
    if subjects is None or len(subjects) != problem.n:
        raise InputError(
            f"To judge predicted, give subjects: a name for each of the {problem.n:,} images."
        )
    if len(predicted) != (problem.n if test is None else len(test)):
        raise InputError(
            f"predicted has {len(predicted):,} names. Give test_images, with an image for each."
        )
    own = context.eigenfaces.rows if context.eigenfaces else None
    is_skipped = bool(context.eigenfaces and context.eigenfaces.findings)
    V = problem.V if own is None or is_skipped else own[: problem.rank]
    W = problem.A @ V.T
    spreads = W.std(axis=0, ddof=1)
    probes = W if test is None else (test - problem.mean) @ V.T

    def answers(rule: NamingRule, weights: Floats = probes) -> tuple[Array, Array]:
        """Return the rule's names, and where the student's differ by more than a tie."""
        matcher = _matcher(rule, W, spreads, subjects)
        votes = _leaving_one_out(matcher) if test is None else matcher.votes(weights)
        most = votes == votes.max(axis=1, keepdims=True)
        agrees = (most & (matcher.people == predicted[:, None])).any(axis=1)
        return matcher.people[votes.argmax(axis=1)], np.flatnonzero(~agrees)

    known_k = [each.k for each in context.earlier.values() if each.k]
    rules = list(_rules(known_k, len(V), may_fit=test is not None))
    misses = {}
    for rule in rules:
        try:
            misses[rule] = len(answers(rule)[1])
        except InputError:
            continue  # too few eigenfaces or photos for this rule
        if not misses[rule]:
            return Judgement(k=rule.k, remark=f"These are the names of {rule}.")

    if test is None and (predicted == subjects).all():
        return found("matched-itself", "Every one of your names is right, which no rule achieves.")
    if test is not None:
        centred = probes - probes.mean(axis=0)
        plain = (rule for rule in rules if rule.method == Method(rule.method.distance))
        if same := next((rule for rule in plain if not len(answers(rule, centred)[1])), None):
            fact = f"These are the names of {same}, with the test images centred by their own mean."
            return found("test-own-mean", fact)
    closest = min(misses, key=misses.__getitem__)
    names, places = answers(closest)
    listed = "; ".join(f"{i} is {names[i]}, not {predicted[i]}" for i in places[:LISTED])
    return found(
        None,
        f"The closest rule is {closest}. It differs from your names for {len(places):,} of the "
        f"{len(predicted):,} images. Counting from 0, it says that image {listed}.",
    )


def _rules(known_k: list[int], rank: int, may_fit: bool) -> Iterator[NamingRule]:
    """Yield the rules, the likeliest first. Some learn from the names, and need a test set."""
    ks = [k for k in dict.fromkeys([*known_k[::-1], *USUAL_KS, rank]) if k <= rank]
    for some in filter(None, [ks[: len(set(known_k))], ks[len(set(known_k)) :]]):
        for skip, count, whiten in product(SKIPS, NEIGHBOURS, (False, True)):
            if sum([skip > 0, count > 1, whiten]) <= (3 if len(some) <= 2 else 1):
                for distance, k in product(DISTANCES, some):
                    yield NamingRule(Method(distance, skip, count, whiten), min(k, rank - skip))
        for distance, k in product(DISTANCES, some if may_fit else ()):
            yield NamingRule(Method(distance), k, by_person_mean=True)
            yield NamingRule(Method(distance, fisher=True), k)
    for k, distance in product(range(1, min(rank, MOST_K) + 1), DISTANCES):
        if k not in ks:
            yield NamingRule(Method(distance), k)


def _matcher(rule: NamingRule, W: Floats, spreads: Floats, subjects: Array) -> Matcher:
    if rule.by_person_mean:
        people = np.unique(subjects)
        W, subjects = np.array([W[subjects == person].mean(axis=0) for person in people]), people
    return matcher_for(W, spreads, subjects, rule.method, rule.k)


def _leaving_one_out(matcher: Matcher) -> Array:
    """Return the votes for each enrolled photo, which is not its own neighbour."""
    apart = matcher.distances(matcher.points)
    np.fill_diagonal(apart, np.inf)
    nearest = matcher.subjects[np.argsort(apart, axis=1)[:, : matcher.method.neighbours]]
    return (nearest[:, :, None] == matcher.people).sum(axis=1)
