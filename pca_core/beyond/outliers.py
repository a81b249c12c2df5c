"""A robust fit gives less weight to outliers, which are the images that it rebuilds badly.

`pages/beyond/js/outliers.js` does the same for points in the plane, and is tested against this.
"""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats
from pca_core.beyond.sample import Sample
from pca_core.beyond.subspaces import largest_angle, rows, signed_like
from pca_core.lesson.solvers import by_gram

K = 5
MOST_ROUNDS = 40
SETTLED = 0.005
HALF_SAY_AT = 6  # median absolute deviations above the median error


@dataclass(frozen=True, eq=False)
class RobustFit:
    mean: Floats  # (d,)
    axes: Floats  # (k, d)
    influence: Floats  # (n,), from 0 to 1
    converged: bool


def robust_fit(X: Floats, k: int) -> RobustFit:
    # An outlier would pull a plain fit through itself, and then seem well rebuilt. So the first
    # errors are distances from the median, which it cannot move.
    influence = _influence(np.linalg.norm(X - np.median(X, axis=0), axis=1))
    for _ in range(MOST_ROUNDS):
        mean = influence @ X / influence.sum()
        A = X - mean
        V = by_gram(np.sqrt(influence)[:, None] * A, k)[1]
        influence, before = _influence(np.linalg.norm(A - A @ V @ V.T, axis=1)), influence
        if converged := bool(np.abs(influence - before).max() < SETTLED):
            break
    return RobustFit(mean, V.T, influence, converged)


def _influence(errors: Floats) -> Floats:
    excess = errors - np.median(errors)
    usual = np.median(np.abs(excess)) + 1e-9 * errors.max() + 1e-30
    return 1 / (1 + (np.maximum(excess, 0) / (HALF_SAY_AT * usual)) ** 6)


@dataclass(frozen=True, eq=False)
class Spoiled:
    examples: Floats  # spoiled images
    count: int  # of spoiled images
    eigenfaces: tuple[Floats, Floats, Floats]  # of the clean images, by PCA, and by the robust fit
    angles: tuple[float, float]  # of the last two from the first
    influence: tuple[float, float]  # the mean for a spoiled image, and for a clean one
    converged: bool


def spoil(sample: Sample, percent: int, kind: str) -> Spoiled:
    clean = sample.small()
    rng = np.random.default_rng(0)
    bad = rng.permutation(len(clean)) < max(1, round(percent / 100 * len(clean)))
    images = clean.copy()
    images[bad] = _damaged(clean[bad], kind, rng)
    truth = sample.fit(clean).eigenfaces[:K]
    plain = pca.fit(images).eigenfaces[:K]
    robust = robust_fit(rows(images), K)
    return Spoiled(
        images[bad][:K],
        int(bad.sum()),
        (truth.copy(), signed_like(plain, truth), signed_like(robust.axes, truth)),
        (largest_angle(plain, truth), largest_angle(robust.axes, truth)),
        (float(robust.influence[bad].mean()), float(robust.influence[~bad].mean())),
        robust.converged,
    )


def _damaged(images: Floats, kind: str, rng: np.random.Generator) -> Array:
    (h, w) = images.shape[1:3]
    (y, x) = np.indices(images.shape[1:])[:2]
    if kind == "stripes":
        return np.where(y * 8 // h % 2, 255, images / 4)
    if kind == "glare":
        return np.where(x < w / 2, 255, images)
    return rng.choice([0, 255], images.shape)
