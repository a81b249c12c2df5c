"""Split X into low rank + sparse by principal component pursuit (Candès and others, 2011).

It minimises the sum of the singular values of L plus lambda times the sum of |S|, by the inexact
augmented Lagrangian method of Lin, Chen and Ma (2010).
"""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats
from pca_core.beyond.sample import SMALL, with_contrast
from pca_core.beyond.subspaces import rms, rows
from pca_core.datasets.relit import shading
from pca_core.errors import InputError
from pca_core.images.channels import for_each_channel
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink, size_within
from pca_core.runtime import worker
from pca_core.runtime.cache import shared

FEWEST_PHOTOS = 3
MOST_PHOTOS = 64
LIGHTS = 40
TOLERANCE = 1e-7
MOST_ROUNDS = 100
GROWTH = 1.3
COVER = 0.35  # of the height and of the width
NOTICEABLE = 10  # grey levels: a smaller change does not show in the page's pictures


@dataclass(frozen=True, eq=False)
class Decomposition:
    low_rank: Floats
    sparse: Floats
    rank: int
    converged: bool


def pursue(X: Floats, most_rounds: int = MOST_ROUNDS) -> Decomposition:
    weight = 1 / np.sqrt(max(X.shape))
    size = np.linalg.norm(X)
    strictness = 1.25 / np.linalg.norm(X, 2)
    S, multiplier = np.zeros_like(X), np.zeros_like(X)
    for _ in range(most_rounds):
        target = X + multiplier / strictness
        G, singular_values, Vt = np.linalg.svd(target - S, full_matrices=False)
        lowered = _toward_zero(singular_values, 1 / strictness)
        L = G * lowered @ Vt
        S = _toward_zero(target - L, weight / strictness)
        rest = X - L - S
        multiplier += strictness * rest
        strictness *= GROWTH
        if converged := bool(np.linalg.norm(rest) < TOLERANCE * size):
            break
    return Decomposition(L, S, int(np.sum(lowered > 1e-3 * lowered[0])), converged)


def _toward_zero(values: Floats, amount: float) -> Floats:
    return values - np.clip(values, -amount, amount)


@dataclass(frozen=True, eq=False)
class Separation:
    photos: Floats
    by_pca: Floats
    low_rank: Floats
    k: int  # of the PCA
    rank: int
    touched: tuple[float, float]  # the share of pixels that PCA, and pursuit, noticeably change
    errors: tuple[float, float] | None  # of each under the planted covers
    converged: bool


@shared.remember
def separate(dataset: Dataset, members: tuple[int, ...], relit: bool, covered: bool) -> Separation:
    """These photos of the set, or with `relit`, the first of them under many simulated lights."""
    size = size_within(dataset.images.shape[1:], SMALL)
    photos = shrink(dataset.images[list(members[:MOST_PHOTOS])], size)
    if relit:
        lamps = np.random.default_rng(0).uniform(-1, 1, (LIGHTS, 2))
        lights = np.array([shading((x, y, 1.0), size) for x, y in lamps])
        photos = photos[with_contrast(photos)[0]] * for_each_channel(lights, photos)
    elif len(np.unique(rows(photos), axis=0)) < FEWEST_PHOTOS:
        raise InputError(f"This needs {FEWEST_PHOTOS} different pictures. Use simulated lights.")
    return worker.run(_separate, photos, covered)


def _separate(clean: Floats, covered: bool) -> Separation:
    covers = (
        np.broadcast_to(for_each_channel(_covers(clean.shape[:3]), clean), clean.shape) & covered
    )
    shades = 255.0 * (np.arange(len(clean)) % 2)[:, None, None]
    photos = np.where(covers, for_each_channel(shades, clean), clean)
    model = pca.fit(photos)
    parts = pursue(rows(photos))
    weights = model.project(photos)
    k = min(parts.rank, model.rank)
    if covered:  # then there is a truth, by which PCA can have its best k
        tries = (model.reconstruct(weights[:, :k]) - clean for k in range(model.rank + 1))
        k = int(np.argmin([rms(difference[covers]) for difference in tries]))
    by_pca = model.reconstruct(weights[:, :k])
    low_rank = parts.low_rank.reshape(photos.shape)
    first, second = (float(np.mean(np.abs(x - photos) > NOTICEABLE)) for x in (by_pca, low_rank))
    errors = (rms((by_pca - clean)[covers]), rms((low_rank - clean)[covers])) if covered else None
    return Separation(
        photos, by_pca, low_rank, k, parts.rank, (first, second), errors, parts.converged
    )


def _covers(shape: tuple[int, ...]) -> Array:
    n, h, w = shape
    top, left = np.random.default_rng(1).uniform(0, 1 - COVER, (2, n, 1, 1))
    y, x = np.indices((h, w)) / np.reshape((h, w), (2, 1, 1))
    return (y >= top) & (y < top + COVER) & (x >= left) & (x < left + COVER)
