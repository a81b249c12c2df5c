"""Measure how much of a weight's variance a label explains, such as the person or the light.

Sort the images into groups by their label. The variance of a weight then has two parts: that of
the groups' means, and that within the groups. The first part, over the total, is

    share = sum over groups of n_g (mean_g - mean)^2  /  sum over images of (weight - mean)^2

It is 1 if the label alone decides the weight, and near 0 if the label does not matter.

>>> share_between_groups(np.array([[1.0, 1], [1, 3], [3, 1], [3, 3]]), ["a", "a", "b", "b"])
array([1., 0.])
"""

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks
from pca_core.arrays import Array, Floats


def share_between_groups(weights: Array, labels: ArrayLike) -> Floats:
    """Return the share for each column of `weights`, (n, k). One that never changes gets 0."""
    groups = checks.as_groups(labels, len(weights))
    centred = weights - weights.mean(axis=0, dtype=np.float64)
    sizes = np.bincount(groups)
    sums = np.zeros((len(sizes), weights.shape[1]))
    np.add.at(sums, groups, centred)
    between = np.sum(np.square(sums) / sizes[:, None], axis=0)
    total = np.square(centred).sum(axis=0)
    return np.divide(between, total, out=np.zeros_like(total), where=np.ptp(weights, axis=0) > 0)


def share_by_chance(labels: ArrayLike) -> float:
    """Return the share that these labels would explain, on average, if they were shuffled."""
    count = np.size(labels)
    return int(checks.as_groups(labels, count).max()) / (count - 1)
