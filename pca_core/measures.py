"""Compute the numbers that describe a fit: errors, scores and brightness."""

import numpy as np

from pca_core.arrays import Array, Floats
from pca_core.pca import Model
from pca_core.standardised import Standardised


def error_curve(model: Model, images: Array) -> Floats:
    """Return the squared error for k = 0..rank: (rank + 1,) for one image, or a row for each image.

    Eigenfaces are at right angles, so by Pythagoras the error is the sum of the squared
    weights left out, plus the part of the image that no eigenface reaches.
    """
    if isinstance(model, Standardised):
        return model.error_curve(images)
    weights = model.project(images)
    unreachable = np.square(model.rows(images - model.reconstruct(weights))).sum(axis=-1)
    terms = np.concatenate([np.square(weights), unreachable[..., None]], axis=-1)
    return np.flip(np.cumsum(np.flip(terms, -1), axis=-1), -1)


def per_pixel(squared_error: Floats, pixels: int) -> Floats:
    """Return the root mean square error, in grey levels."""
    return np.sqrt(squared_error / pixels)


def typical_error(model: Model, count: int) -> Floats:
    """Return the error in grey levels for k = 0..rank, over all `count` training images."""
    return per_pixel(model.errors, count * model.mean.size)


def extremes(weights: Array, count: int) -> tuple[Array, Array]:
    """Return the images that score lowest and highest on each eigenface, most extreme first.

    Each result is (rank, count), or narrower if the two would overlap.
    """
    count = min(count, len(weights) // 2)

    def smallest(values: Array) -> Array:
        chosen = np.argpartition(values, count - 1)[:count]
        return chosen[np.argsort(values[chosen])]

    return np.array([smallest(w) for w in weights.T]), np.array([smallest(-w) for w in weights.T])


def side_brightness(images: Array) -> Floats:
    """Return (right - left) / (right + left) for each image's halves, from -1 to 1.

    Black gives 0.
    """
    width = images.shape[2]
    within = tuple(range(1, images.ndim))
    left = images[:, :, : width // 2].sum(axis=within, dtype=np.float64)
    right = images[:, :, width - width // 2 :].sum(axis=within, dtype=np.float64)
    return (right - left) / np.maximum(right + left, 1)
