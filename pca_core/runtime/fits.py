"""Fit each set once for all visitors."""

import math
import weakref
from collections.abc import Hashable

import numpy as np

from pca_core import pca, standardised
from pca_core.arrays import Array, batches, read_only
from pca_core.images.dataset import Dataset
from pca_core.runtime.cache import room_for, shared
from pca_core.runtime.disk_cache import cached_if_slow


def fit_bytes(count: int, size: tuple[int, ...], standardised: bool = False) -> int:
    """Estimate the most memory that fitting and showing a set takes."""
    pixels = math.prod(size)
    rank = min(count, pixels)
    images = count * pixels
    basis = 8 * rank * pixels
    weights = 4 * count * rank
    eigenvectors = 5 * 8 * rank * rank  # the matrix, the result and LAPACK's workspace
    floats = 8 * images + basis if standardised else 0
    return 3 * images + basis + weights + eigenvectors + floats


_adopted = weakref.WeakKeyDictionary[Dataset, pca.Model]()


def adopt(dataset: Dataset, model: pca.Model) -> None:
    """Have `cached_model` give this fit of a private set, which was made elsewhere."""
    _adopted[dataset] = model


def _pixels(dataset: Dataset) -> Hashable:
    return dataset.images.shape, dataset.pixel_digest, dataset.traits.standardised


def _fit(dataset: Dataset) -> pca.Model:
    if dataset in _adopted:
        return _adopted[dataset]
    images = dataset.images
    scaled = dataset.traits.standardised
    with room_for(dataset, fit_bytes(len(images), images.shape[1:], scaled)):
        if scaled:
            return standardised.fit(images)
        arrays = cached_if_slow(dataset, "fit", lambda: vars(pca.fit(images)))
        return pca.Model(**{name: read_only(array) for name, array in arrays.items()})


# By pixels alone, so that the same images under another name or labels are not fitted again.
_cached_fit = shared.remember_by(_pixels, _fit)


def cached_model(dataset: Dataset) -> pca.Model:
    return _cached_fit(dataset.whole)


@shared.remember
def all_weights(dataset: Dataset) -> Array:
    """Return every image's weights, (n, rank), in single precision, which is enough for drawing."""
    model = cached_model(dataset)
    # Column by column in memory, which is how they are sorted and drawn.
    weights = np.empty((len(dataset.images), model.rank), np.float32, order="F")
    parts = batches(dataset.images)
    for batch, rows in zip(parts, np.array_split(weights, len(parts)), strict=True):
        rows[:] = model.project(batch)
    return read_only(weights)
