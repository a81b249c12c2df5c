"""Judges a student's arrays one after another, each by what came before it."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from pca_core.diagnosis.conventions import Given, arrangements, as_given
from pca_core.diagnosis.findings import Judgement
from pca_core.diagnosis.mistakes import UNEXPLAINED
from pca_core.diagnosis.problem import Problem, problems_in
from pca_core.diagnosis.report import Diagnosis, report_of
from pca_core.diagnosis.stages import eigenfaces as eigenface_stage
from pca_core.diagnosis.stages import mean as mean_stage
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
LATE = ("wrong-variances", "weights-not-centred", "mean-not-added")
# After any other mistake, what follows is wrong because of it, and is not judged.
LOCAL = ("unsorted", "not-unit-length", "noise-vector", *LATE)


def diagnose(
    images: ArrayLike,
    *,
    mean: ArrayLike | None = None,
    eigenfaces: ArrayLike | None = None,
    variances: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    rebuilt: ArrayLike | None = None,
    shape: tuple[int, ...] | None = None,
) -> Diagnosis:
    """Whether your own PCA of these images is right, and if not, what went wrong first.

    Give whichever arrays you have, in any usual layout. `images` is a stack, or a matrix with an
    image a row or a column, for which `shape`, (h, w), settles any doubt and allows pictures.
    `weights` and `rebuilt` are those of `images`. Print the result, or show it in a notebook.
    """
    arrays = dict(zip(STAGES, (mean, eigenfaces, variances, weights, rebuilt), strict=True))
    given = {name: as_given(name, array) for name, array in arrays.items() if array is not None}
    if not given:
        raise InputError(f"There is nothing to diagnose. Give any of {', '.join(STAGES)}.")

    diagnoses = []
    refusals = []
    for problem in problems_in(images, shape):
        try:
            with np.errstate(all="ignore"):  # a student's arrays may hold anything
                diagnoses.append(report_of(given, _judged(given, problem), problem))
        except InputError as error:
            refusals.append(error)
        if diagnoses and diagnoses[-1].ok:
            break
    if not diagnoses:
        raise refusals[0]
    return min(diagnoses, key=lambda each: (not each.ok, UNEXPLAINED in each.mistakes))


def _judged(given: Mapping[str, Given], problem: Problem) -> dict[str, Judgement]:
    """The stages that could be judged."""
    _check_shapes(given, problem)
    judged: dict[str, Judgement] = {}
    so_far: list[str] = []
    for name, array in given.items():
        if not set(so_far) <= set(LOCAL):
            break
        if name == "variances" and "unsorted" in so_far:
            continue
        earlier = () if name in ("mean", "eigenfaces") else (judged.get("eigenfaces"),)
        judgement = STAGES[name].judge(array, problem, *earlier)
        # Beside an earlier mistake, only another that is named for sure is news.
        news = tuple(f for f in judgement.findings if f.mistake in LATE and f.mistake not in so_far)
        if so_far and judgement.findings:
            if not news:
                continue
            judgement = replace(judgement, findings=news)
        judged[name] = judgement
        so_far += [finding.mistake for finding in judgement.findings]
    return judged


def _check_shapes(given: Mapping[str, Given], problem: Problem) -> None:
    for name, array in given.items():
        STAGES[name].check_shape(array, problem)
        if name == "eigenfaces" and not arrangements(array, problem):
            return  # what was made from vectors that are no pictures may have any shape
