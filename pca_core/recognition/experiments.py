"""The bench on a data set, cached so that each split is fitted once."""

import numpy as np

from pca_core.arrays import Floats
from pca_core.images.dataset import Dataset
from pca_core.recognition import bench, splits
from pca_core.recognition.bench import Method, Trial
from pca_core.recognition.splits import Split
from pca_core.runtime import worker
from pca_core.runtime.cache import room_for, shared
from pca_core.runtime.fits import cached_model, fit_bytes

SEEDS = 5


@shared.remember
def splits_of(dataset: Dataset, kind: str) -> list[Split]:
    if kind == "random":
        return [splits.at_random(dataset, seed).thinned() for seed in range(SEEDS)]
    return [(splits.by_lighting if kind == "lighting" else splits.by_photo)(dataset).thinned()]


@shared.remember
def trials(dataset: Dataset, kind: str, *, leak: bool) -> list[Trial]:
    """With `leak`, the basis has seen the tested photos too."""
    images = dataset.images
    subjects = splits.subjects_of(dataset)
    each = splits_of(dataset, kind)
    if leak:
        return [bench.trial(images, subjects, split, cached_model(dataset)) for split in each]
    with room_for(dataset, fit_bytes(int(each[0].enrolled.sum()), images.shape[1:])):
        return [worker.run(bench.trial, images, subjects, split) for split in each]


@shared.remember
def curves(dataset: Dataset, kind: str, method: Method, *, leak: bool) -> Floats:
    """(splits, k): the share named correctly, from k = 1."""
    each = [worker.run(trial.curve, method) for trial in trials(dataset, kind, leak=leak)]
    return np.array([curve[: min(map(len, each))] for curve in each])


@shared.remember
def pixel_accuracies(dataset: Dataset, kind: str) -> Floats:
    each = splits_of(dataset, kind)
    nearest = (worker.run(bench.nearest_in_pixels, dataset.images, split) for split in each)
    return np.array(list(map(Trial.accuracy, trials(dataset, kind, leak=False), nearest)))


@shared.remember
def mistakes(dataset: Dataset, kind: str, leak: bool, method: Method, k: int) -> list[list[int]]:
    """In the first split: each wrongly named photo and its nearest, as indices in the set."""
    trial = trials(dataset, kind, leak=leak)[0]
    split = splits_of(dataset, kind)[0]
    nearest = trial.nearest(method, k)
    pairs = np.column_stack([np.flatnonzero(split.tested), np.flatnonzero(split.enrolled)[nearest]])
    return pairs[trial.enrolled_subjects[nearest] != trial.tested_subjects].tolist()
