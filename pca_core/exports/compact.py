"""Round the basis to small whole numbers, so that it is light enough to send to a phone.

Rounding eigenface i to multiples of step_i adds to each pixel of a reconstruction an error
of variance (weight_i * step_i)^2 / 12. Late eigenfaces carry small weights and so can take
large steps. Steps in inverse proportion to the spread of the weights share the error evenly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pca_core.arrays import Array, Floats, batches
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink_one, size_within
from pca_core.pca import Model
from pca_core.runtime.fits import cached_model

MAX_VALUES = 4_500_000  # in each channel; a larger basis is shrunk
FEWEST_PIXELS = 76 * 64  # but no further than this, where a face is still sharp
TOLERANCE = 0.5  # grey levels; rounding to a screen's 256 levels adds as much again
SAFETY = 6.5  # standard deviations of the summed rounding error that fit in the tolerance
STRANGER = 2  # a face from outside the set has late weights about this many times as large
FEWEST_LEVELS = 31  # to either side of zero: a smooth picture
MOST_LEVELS = 32_000  # int16


@dataclass(frozen=True)
class CompactBasis:
    mean: Floats
    codes: NDArray[np.int16]  # eigenface i is codes[i] * steps[i]
    steps: Floats  # (rank,)


def display_size(dataset: Dataset) -> tuple[int, int]:
    """Return the size at which a set's pictures are shown."""
    model = cached_model(dataset)
    most = max(MAX_VALUES / model.rank, FEWEST_PIXELS)
    if excerpt := dataset.traits.excerpt:
        most = min(most, excerpt.most_pixels)
    return size_within(model.mean.shape, most)


def compact_basis(model: Model, weights: Array, size: tuple[int, int]) -> CompactBasis:
    """Return a basis that rebuilds each row of `weights`, at every k, to within the tolerance."""
    spreads = np.sqrt(model.variances)
    lengths = [np.linalg.norm(rows / spreads, axis=1).max() for rows in batches(weights)]
    farthest = STRANGER * max(lengths)
    steps = TOLERANCE / SAFETY * np.sqrt(12) / (farthest * spreads)

    codes = np.empty((model.rank, *size, *model.mean.shape[2:]), np.int16)
    for i, eigenface in enumerate(model.eigenfaces):
        small = shrink_one(eigenface, size)
        if peak := np.abs(small).max():
            steps[i] = np.clip(steps[i], peak / MOST_LEVELS, peak / FEWEST_LEVELS)
        codes[i] = np.rint(small / steps[i])
    return CompactBasis(shrink_one(model.mean, size), codes, steps)
