"""Judge a student's arrays one after another, each in the light of those before it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from pca_core.arrays import Floats
from pca_core.diagnosis.advice import Style
from pca_core.diagnosis.findings import Judgement, found
from pca_core.diagnosis.homework import (
    Context,
    Homework,
    before_centring,
    homework_of,
    rows_of_test_set,
)
from pca_core.diagnosis.mistakes import UNEXPLAINED
from pca_core.diagnosis.problem import Problem, problems_in
from pca_core.diagnosis.report import Diagnosis, Verdicts, report_of
from pca_core.diagnosis.stages import eigenfaces as eigenface_stage
from pca_core.diagnosis.stages import mean as mean_stage
from pca_core.diagnosis.stages import predicted as predicted_stage
from pca_core.diagnosis.stages import rebuilt as rebuilt_stage
from pca_core.diagnosis.stages import variances as variance_stage
from pca_core.diagnosis.stages import weights as weight_stage
from pca_core.errors import InputError

STAGES = {
    "mean": mean_stage,
    "eigenfaces": eigenface_stage,
    "variances": variance_stage,
    "weights": weight_stage,
    "rebuilt": rebuilt_stage,
}
LATE = (
    "wrong-variances",
    "weights-not-centred",
    "mean-not-added",
    "test-own-mean",
    "matched-itself",
)
# After any other mistake, what follows is wrong because of it, and is not judged.
LOCAL = ("unsorted", "not-unit-length", "noise-vector", *LATE)
IN_NUMPY = Style()
FOLLOWS = "it follows from what is wrong above"
CENTRED = "the images were centred already, so they do not show their mean"


def diagnose(
    images: ArrayLike,
    *,
    mean: ArrayLike | None = None,
    eigenfaces: ArrayLike | None = None,
    variances: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    rebuilt: ArrayLike | None = None,
    shape: tuple[int, ...] | None = None,
    test_images: ArrayLike | None = None,
    subjects: ArrayLike | None = None,
    predicted: ArrayLike | None = None,
) -> Diagnosis:
    """Say whether your own PCA of these images is right, and if not, what went wrong first.

    Give whichever arrays you have, in any usual layout. `images` is the training set: a stack, or
    a matrix with one image per row or column, for which `shape`, (h, w), settles any doubt.
    `weights` and `rebuilt` belong to `images`, to `test_images`, or to a single one of them.
    `subjects` names `images`, and `predicted` is what you named the test images.
    Print the result, or show it in a notebook.

    >>> from pca_core import load_dataset
    >>> images = load_dataset("orl").images[:20]
    >>> diagnose(images, mean=images.sum(axis=0)).mistakes
    ('wrong-mean',)
    """
    results = dict(zip(STAGES, (mean, eigenfaces, variances, weights, rebuilt), strict=True))
    results |= {"test_images": test_images, "subjects": subjects, "predicted": predicted}
    return diagnosis_of(homework_of(results), problems_in(images, shape))


def diagnosis_of(
    homework: Homework, problems: Iterable[Problem], style: Style = IN_NUMPY
) -> Diagnosis:
    """Return the best diagnosis among the ways to read the images."""
    diagnoses = []
    refusals = []
    for as_read in problems:
        try:
            with np.errstate(all="ignore"):  # a student's arrays may hold anything
                work, problem, is_mean_known = before_centring(homework, as_read)
                verdicts = _best_verdicts(work, problem, is_mean_known)
                diagnoses.append(report_of(work, verdicts, problem, style))
        except InputError as error:
            refusals.append(error)
        if diagnoses and diagnoses[-1].ok:
            break
    if not diagnoses:
        raise refusals[0]
    return min(diagnoses, key=lambda each: (not each.ok, each.mistakes.count(UNEXPLAINED)))


def _best_verdicts(homework: Homework, problem: Problem, is_mean_known: bool) -> Verdicts:
    """Judge the homework, and if that explains nothing, as a fit to slightly other faces."""
    test = rows_of_test_set(homework.test_images, problem)
    if test is not None and (repeated := _count_among(test, problem.X)) > len(test) / 2:
        fact = f"{repeated:,} of your {len(test):,} test images are among the images too."
        return Verdicts(
            {"test_images": found("test-in-fit", fact)}, dict.fromkeys(homework.names, FOLLOWS)
        )
    verdicts = _verdicts(homework, problem, test, is_mean_known)
    if not (first := verdicts.first_wrong) or not verdicts.judged[first].is_unexplained:
        return verdicts

    if first not in homework.arrays:
        return verdicts

    for rounded in problem.with_rounded_means if first != "mean" else ():
        other = _verdicts(homework, rounded, test, is_mean_known)
        if first in other.judged and not other.judged[first].is_unexplained:
            return replace(other, conventions=(rounded.rounding,))
    if test is not None:
        everybody = problem.with_rows(np.vstack([problem.X, test]))
        if _is_right(first, homework, everybody, Context(test, {})):
            fact = f"Your {first} would be right for the training set and the test set together."
            judged = {**verdicts.judged, first: found("test-in-fit", fact)}
            return replace(verdicts, judged=judged)
    return verdicts


def _verdicts(
    homework: Homework, problem: Problem, test: Floats | None, is_mean_known: bool
) -> Verdicts:
    judged: dict[str, Judgement] = {}
    sound: dict[str, Judgement] = {}  # those with a usable shape, by which later ones are judged
    not_judged = {}
    so_far: set[str] = set()
    for name in homework.names:
        if name == "mean" and not is_mean_known:
            not_judged[name] = CENTRED
            continue
        if not _can_be_judged(name, so_far):
            not_judged[name] = FOLLOWS
            continue
        try:
            judgement = _judgement(name, homework, problem, Context(test, sound))
        except InputError as error:
            # An array of an odd shape is wrong, but says nothing about the others.
            judged[name] = found(None, str(error))
            continue
        # Beside an earlier mistake, only another that is named for sure is news.
        news = tuple(f for f in judgement.findings if f.mistake in set(LATE) - so_far)
        if so_far and judgement.findings:
            if not news:
                not_judged[name] = FOLLOWS
                continue
            judgement = replace(judgement, findings=news)
        judged[name] = sound[name] = judgement
        so_far |= {finding.mistake for finding in judgement.findings}
    if not sound:
        facts = [finding.fact for judgement in judged.values() for finding in judgement.findings]
        raise InputError(" ".join(facts) or f"The mean cannot be judged: {CENTRED}.")
    return Verdicts(judged, not_judged)


def _can_be_judged(name: str, mistakes: set[str]) -> bool:
    if name == "predicted":  # for which the first eigenfaces are often left out on purpose
        return mistakes <= {*LOCAL, "skipped-leading"}
    return mistakes <= set(LOCAL) and not (name == "variances" and "unsorted" in mistakes)


def _judgement(name: str, homework: Homework, problem: Problem, context: Context) -> Judgement:
    if name in homework.unreadable:
        raise InputError(homework.unreadable[name])
    if name == "predicted":
        return predicted_stage.judge(homework, problem, context)
    return STAGES[name].judge(homework.arrays[name], problem, context)


def _is_right(name: str, homework: Homework, problem: Problem, context: Context) -> bool:
    try:
        return not _judgement(name, homework, problem, context).findings
    except InputError:
        return False


def _count_among(rows: Floats, others: Floats) -> int:
    known = {row.astype(np.float32).tobytes() for row in others}
    return sum(row.astype(np.float32).tobytes() in known for row in rows)
