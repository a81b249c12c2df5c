"""Each set's fit, made once for all visitors."""

from collections.abc import Hashable

import numpy as np

from pca_core import pca, standardised
from pca_core.arrays import Array, batches, read_only
from pca_core.images.dataset import Dataset
from pca_core.runtime.cache import shared


def _pixels(dataset: Dataset) -> Hashable:
    return dataset.images.shape, dataset.pixel_digest, dataset.traits.standardised


def _fit(dataset: Dataset) -> pca.Model:
    return (standardised.fit if dataset.traits.standardised else pca.fit)(dataset.images)


# By pixels alone, so that the same images under another name or labels are not fitted again.
cached_model = shared.remember_by(_pixels, _fit)


@shared.remember
def all_weights(dataset: Dataset) -> Array:
    """(n, rank), in single precision: enough for drawing."""
    model = cached_model(dataset)
    # Column by column in memory, which is how they are sorted and drawn.
    weights = np.empty((len(dataset.images), model.rank), np.float32, order="F")
    parts = batches(dataset.images)
    for batch, rows in zip(parts, np.array_split(weights, len(parts)), strict=True):
        rows[:] = model.project(batch)
    return read_only(weights)
