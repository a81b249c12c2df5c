"""Repair a damaged face with eigenfaces that were fitted without it."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats
from pca_core.beyond.sample import Sample
from pca_core.beyond.subspaces import rms, rows

KS = (*range(10), *range(10, 50, 5), *range(50, 400, 15))
# Top, bottom, left and right, as shares of the picture.
COVERS = {"eyes": (0.36, 0.54, 0.1, 0.9), "mouth": (0.62, 0.9, 0.2, 0.8), "half": (0, 1, 0.5, 1)}


@dataclass(frozen=True, eq=False)
class Mended:
    image: Floats  # at the best k, which is chosen by looking at the clean face
    k: int
    errors: list[float]  # for each k, over the damaged pixels


@dataclass(frozen=True, eq=False)
class Repair:
    clean: Floats
    damaged: Floats
    damage: float  # the error before any repair
    ks: list[int]
    projected: Mended
    with_all: Floats  # projected on every eigenface
    fitted: Mended | None  # to the visible pixels, if some are covered


def fit_visible(model: pca.Model, image: Floats, visible: Array, k: int) -> Array:
    """Return the weights whose reconstruction is nearest to the image where it is visible."""
    return np.linalg.lstsq(model.eigenfaces[:k, visible].T, (image - model.mean)[visible])[0]


def repair(sample: Sample, place: int, noise: int, cover: str | None) -> Repair:
    """Damage and repair the image at this place of the sample.

    Its person is left out of the basis.
    """
    images = sample.small()
    unseen = np.arange(len(images)) == place
    same_person = sample.groups == sample.groups[place]
    if sample.of_people and (~same_person).sum() >= len(images) / 2:
        unseen = same_person
    model = sample.fit(images[~unseen])
    clean = images[place]
    ks = [*(k for k in KS if k < model.rank), model.rank]

    damaged = np.clip(clean + np.random.default_rng(0).normal(0, noise, clean.shape), 0, 255)
    hurt = np.ones(clean.shape, bool)
    if cover:
        y, x = ((np.indices(clean.shape)[axis] + 0.5) / clean.shape[axis] for axis in (0, 1))
        top, bottom, left, right = COVERS[cover]
        hurt = (top <= y) & (y <= bottom) & (left <= x) & (x <= right)
        damaged = np.where(hurt, 0, damaged)

    def best(weights: list[Floats]) -> Mended:
        mended = np.where(hurt, [model.reconstruct(row) for row in weights], damaged)
        errors = [rms(row[hurt.ravel()]) for row in rows(mended - clean)]
        return Mended(mended[np.argmin(errors)].copy(), ks[np.argmin(errors)], errors)

    weights = model.project(damaged)
    return Repair(
        clean.copy(),
        damaged,
        rms((damaged - clean)[hurt]),
        ks,
        best([weights[:k] for k in ks]),
        model.reconstruct(weights),
        best([fit_visible(model, damaged, ~hurt, k) for k in ks]) if cover else None,
    )
