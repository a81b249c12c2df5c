"""Run the bench on a data set, with a cache so that each split is fitted once."""

from dataclasses import dataclass, field

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats
from pca_core.images.dataset import Dataset
from pca_core.recognition import bench, splits
from pca_core.recognition.bench import Trial
from pca_core.recognition.matching import Method
from pca_core.recognition.splits import Split, SplitRule
from pca_core.runtime import worker
from pca_core.runtime.cache import room_for, shared
from pca_core.runtime.fits import cached_model, fit_bytes

SEEDS = 5


@dataclass(frozen=True)
class Experiment:
    rule: SplitRule = field(default_factory=SplitRule)
    method: Method = field(default_factory=Method)
    leak: bool = False  # whether the eigenfaces are fitted on the test set too


@dataclass(frozen=True, eq=False)
class Outcome:
    """This is how the test photos of an experiment's first split were named, at one k."""

    people: Array
    confusion: Array  # (people, people): how often the row's person got the column's name
    within_rank: Floats  # (people,): the share whose person is among the 1, 2, … nearest people
    mistakes: list[list[int]]  # a test photo, and the nearest photo with the wrong name it got


@shared.remember
def splits_of(dataset: Dataset, rule: SplitRule) -> list[Split]:
    is_random = rule == SplitRule("random")
    return [rule.of(dataset, seed) for seed in range(SEEDS if is_random else 1)]


@shared.remember
def trials(dataset: Dataset, rule: SplitRule, *, leak: bool) -> list[Trial]:
    images = dataset.images
    subjects = splits.subjects_of(dataset)
    each = splits_of(dataset, rule)
    if leak:
        model = (
            worker.run(pca.fit, images) if dataset.traits.standardised else cached_model(dataset)
        )
        return [bench.trial(images, subjects, split, model) for split in each]
    with room_for(dataset, fit_bytes(int(each[0].enrolled.sum()), images.shape[1:])):
        return [worker.run(bench.trial, images, subjects, split) for split in each]


@shared.remember
def curves(dataset: Dataset, experiment: Experiment) -> Floats:
    """Return the accuracy of each split for each k from 1, (splits, k)."""
    fitted = trials(dataset, experiment.rule, leak=experiment.leak)
    each = [worker.run(trial.curve, experiment.method) for trial in fitted]
    return np.array([curve[: min(map(len, each))] for curve in each])


@shared.remember
def pixel_accuracies(dataset: Dataset, rule: SplitRule) -> Floats:
    images, subjects = dataset.images, splits.subjects_of(dataset)
    each = splits_of(dataset, rule)
    return np.array([worker.run(bench.pixel_accuracy, images, subjects, split) for split in each])


@shared.remember
def outcome(dataset: Dataset, experiment: Experiment, k: int) -> Outcome:
    trial = trials(dataset, experiment.rule, leak=experiment.leak)[0]
    split = splits_of(dataset, experiment.rule)[0]
    matcher = trial.matcher(experiment.method, k)
    truth, named = trial.tested_subjects, matcher.names(trial.tested)
    people = np.union1d(matcher.people, truth)
    confusion = np.zeros((len(people), len(people)), np.int32)
    np.add.at(confusion, (np.searchsorted(people, truth), np.searchsorted(people, named)), 1)
    ranks = matcher.ranks(trial.tested, truth)
    within_rank = np.bincount(ranks, minlength=len(people) + 1)[1:].cumsum() / len(ranks)

    wrong = np.flatnonzero(named != truth)
    apart = matcher.distances(matcher.placed(trial.tested[wrong]))
    nearest = np.where(matcher.subjects == named[wrong, None], apart, np.inf).argmin(axis=1)
    pairs = np.flatnonzero(split.tested)[wrong], np.flatnonzero(split.enrolled)[nearest]
    return Outcome(people, confusion, within_rank, np.column_stack(pairs).tolist())


def fisherfaces(dataset: Dataset, experiment: Experiment, k: int) -> Floats:
    trial = trials(dataset, experiment.rule, leak=experiment.leak)[0]
    return trial.fisherfaces(experiment.method, k)
