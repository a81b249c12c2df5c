"""Prepare a set for the lesson: plain, shrunken, or fitted without centring."""

from dataclasses import dataclass, replace

import numpy as np

from pca_core import pca
from pca_core.arrays import Floats, Pixels, read_only
from pca_core.images.channels import stack_as_kind
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink_pixels, size_within
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

SMALL_PIXELS = 340  # few enough to draw the covariance matrix whole
SMALL_COUNT = 800
FEWEST_FACES = 12
SHORTEST_SIDE = 5


@dataclass(frozen=True, eq=False)
class Small:
    images: Pixels  # (n, h, w)
    covariance: Floats  # (d, d)
    model: pca.Model

    def correlation(self, p: int, q: int) -> float:
        """Return the correlation of two pixels, or 0 if one of them never changes."""
        spreads = np.sqrt(self.covariance[p, p] * self.covariance[q, q])
        return float(self.covariance[p, q] / spreads) if spreads else 0.0


def plain(dataset: Dataset) -> Dataset:
    """Return the set without standardising, under which eigenfaces are not at right angles."""
    return _unstandardised(dataset) if dataset.traits.standardised else dataset


@shared.remember
def _unstandardised(dataset: Dataset) -> Dataset:
    return replace(dataset, traits=replace(dataset.traits, standardised=False))


def is_enough(dataset: Dataset) -> bool:
    """Tell whether the set has the images and pixels that every chapter needs."""
    wide_enough = min(size_within(dataset.images.shape[1:], SMALL_PIXELS)) >= SHORTEST_SIDE
    return wide_enough and cached_model(dataset).rank >= FEWEST_FACES - 1


@shared.remember
def small(dataset: Dataset) -> Small:
    """Return the set small and in grey, so that each pixel is one row of the covariance matrix."""
    chosen = np.sort(np.random.default_rng(0).permutation(len(dataset.images))[:SMALL_COUNT])
    size = size_within(dataset.images.shape[1:], SMALL_PIXELS)
    images = read_only(stack_as_kind(shrink_pixels(dataset.images[chosen], size), colour=False))
    covariance = np.cov(images.reshape(len(images), -1), rowvar=False)
    return Small(images, read_only(covariance), pca.fit(images))


@shared.remember
def uncentred_eigenface(dataset: Dataset) -> tuple[Floats, float]:
    """Return the first eigenvector of X^T X as an image, and its angle with the mean face.

    The angle is in degrees.

    X^T X = A^T A + n mean^T mean = B^T B, where the rows of B are the eigenfaces, each times the
    root of its eigenvalue, and the mean times the root of n. So nothing is fitted again.
    """
    from scipy.linalg import eigh

    model = cached_model(dataset)
    n = len(dataset.images)
    Vt = model.eigenfaces.reshape(model.rank, -1)
    mean = model.mean.ravel()
    roots = np.sqrt((n - 1) * model.variances)
    last = np.sqrt(n) * mean
    gram = np.diag(np.append(roots**2, last @ last))
    gram[-1, :-1] = gram[:-1, -1] = roots * (Vt @ last)
    g = eigh(gram, subset_by_index=[model.rank, model.rank])[1][:, 0]
    v = (g[:-1] * roots) @ Vt + g[-1] * last
    v *= np.sign(v @ mean) / np.linalg.norm(v)
    angle = np.degrees(np.arccos(min(1, v @ mean / np.linalg.norm(mean))))
    return read_only(v.reshape(model.mean.shape)), float(angle)
