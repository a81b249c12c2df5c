"""Choose the part of a set that the experiments use, so that none of them takes long."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, Pixels, read_only
from pca_core.datasets.twins import twins_in
from pca_core.errors import InputError
from pca_core.images.channels import stack_as_kind
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink, shrink_pixels, size_within
from pca_core.runtime import worker
from pca_core.runtime.cache import SharedCache, shared

FEWEST = 40
MOST = 400
SHORTEST_SIDE = 8
LOWEST_RANK = 12
LARGE = 112 * 92  # pixels
SMALL = 56 * 46  # pixels
FEWEST_EACH = 10

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Sample:
    images: Pixels  # no two alike, and at most LARGE
    indices: Array  # in the set
    groups: Array  # the person or digit of each, from 0; all 0 if the set does not say
    of_people: bool
    private: bool = False

    def fit(self, images: Array) -> pca.Model:
        """Fit once for all settings of an experiment.

        The worker stores nothing of a private set.
        """
        return pca.fit(images) if self.private else _fit_once(images)

    def small(self, pixels: int = SMALL) -> Floats:
        return shrink(self.images, size_within(self.images.shape[1:], pixels))


_fit_once = SharedCache(32 * 2**20).remember_by(
    lambda images: (images.shape, hashlib.sha256(images.tobytes()).digest()), pca.fit
)


@shared.remember
def is_enough(dataset: Dataset) -> bool:
    wide_enough = min(size_within(dataset.images.shape[1:], SMALL)) >= SHORTEST_SIDE
    if not wide_enough or len(sample(dataset).images) < FEWEST:
        return False
    # At the smallest size that any experiment uses.
    small = sample(dataset).small(int(1.7 * FEWEST)).reshape(len(sample(dataset).images), -1)
    return bool(np.linalg.matrix_rank(small - small.mean(axis=0), tol=5) >= LOWEST_RANK)


def with_contrast(images: Array) -> Array:
    """Return the places of the images whose middle is more than a flat grey."""
    h, w = images.shape[1:3]
    side = min(h, w) // 2
    middles = images[:, (h - side) // 2 : (h + side) // 2, (w - side) // 2 : (w + side) // 2]
    contrasts = stack_as_kind(middles, colour=False).std(axis=(1, 2))
    if not (places := np.flatnonzero(contrasts > 0.25 * contrasts.max() + 0.5)).size:
        raise InputError("These pictures are blank in the middle. Choose others.")
    return places


@shared.remember
def sample(dataset: Dataset) -> Sample:
    """Draw a sample that has several photos of each of some people, if the set allows it."""
    names = dataset.labels.get(
        "subject", dataset.labels.get("digit", np.zeros(len(dataset.images)))
    )
    groups = np.unique(names, return_inverse=True)[1]
    rng = np.random.default_rng(0)
    distinct = rng.permutation(np.unique(twins_in(dataset)))
    each = MOST if len(distinct) <= MOST else max(FEWEST_EACH, MOST // (groups.max() + 1))
    chosen = [distinct[groups[distinct] == group][:each] for group in np.unique(groups)]
    indices = np.sort(np.concatenate(chosen)[:MOST])
    images = shrink_pixels(dataset.images[indices], size_within(dataset.images.shape[1:], LARGE))
    of_people = "subject" in dataset.labels
    return Sample(read_only(images), indices, groups[indices], of_people, dataset.private)


def on_sample(experiment: Callable[..., Result], dataset: Dataset, *settings: Hashable) -> Result:
    """Return `experiment(sample, *settings)`, from the cache or else from the worker."""
    return _on_sample(experiment, dataset, *settings)


@shared.remember
def _on_sample(experiment: Callable[..., Result], dataset: Dataset, *settings: Hashable) -> Result:
    return worker.run(experiment, sample(dataset), *settings)
