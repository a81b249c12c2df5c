"""Decide how many of a set's pictures fit into one file, and at which size."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pca_core.arrays import Array
from pca_core.images.dataset import Dataset, Excerpt
from pca_core.runtime.fits import cached_model

# With these, most sets take under 25 MB at the first try.
MOST_PICTURES = 2500
MOST_WEIGHTS = 900_000
MOST_BASIS_VALUES = 7_000_000
SMALLER = 0.7  # each further try, as a share of the last


def excerpts_of(dataset: Dataset) -> Iterator[Dataset]:
    """Yield ever smaller excerpts. The first of a small set has all its pictures, at full size."""
    rank = cached_model(dataset).rank
    channels = 3 if dataset.is_colour else 1
    count = min(MOST_PICTURES, MOST_WEIGHTS / rank)
    pixels = MOST_BASIS_VALUES / (rank * channels)
    while count >= 2 and pixels >= 1:
        shown = (
            dataset if count >= len(dataset.images) else dataset.subset(_some(dataset, int(count)))
        )
        excerpt = Excerpt(dataset, math.floor(pixels))
        yield replace(shown, traits=replace(shown.traits, files=(), excerpt=excerpt))
        count = max(2, SMALLER * min(count, len(dataset.images)))
        pixels = SMALLER * min(pixels, math.prod(dataset.images.shape[1:3]))


def _some(dataset: Dataset, count: int) -> Array:
    """Choose originals at random, taking turns among the people so that nobody is left out."""
    order = np.random.default_rng(0).permutation(dataset.originals)
    who = dataset.labels.get("subject", dataset.labels.get("digit"))
    if who is not None:
        whose = np.unique(who[order], return_inverse=True)[1]
        by_person = np.argsort(whose, kind="stable")
        turns = np.arange(len(order)) - np.searchsorted(whose[by_person], whose[by_person])
        order = order[np.argsort(turns[np.argsort(by_person)], kind="stable")]
    return np.isin(np.arange(len(dataset.images)), order[:count])
