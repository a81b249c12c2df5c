"""Whitening divides each weight by the square root of its eigenvalue."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Floats
from pca_core.beyond.sample import Sample
from pca_core.beyond.subspaces import rms, rows
from pca_core.images.channels import stack_as_kind

PIXELS = 28 * 23
NOISE = 3.0  # grey levels


def whiten(model: pca.Model, images: Floats, regulariser: float, zca: bool) -> Floats:
    """Return whitened weights, (n, rank). With `zca`, turn them back to the pixels' axes, (n, d).

    The regulariser is added to each eigenvalue, in units of their mean.
    """
    scales = np.sqrt(model.variances + regulariser * model.variances.mean())
    weights = model.project(images) / scales
    return weights @ rows(model.eigenfaces) if zca else weights


def whiten_points(points: Floats, regulariser: float) -> list[tuple[Floats, Floats]]:
    """Return the points raw, PCA-whitened and ZCA-whitened, each with its covariance."""
    model = pca.fit(points[:, None])
    clouds = [points, *(whiten(model, points[:, None], regulariser, zca) for zca in (False, True))]
    return [(cloud, np.cov(cloud.T)) for cloud in clouds]


@dataclass(frozen=True, eq=False)
class Whitened:
    pair: Floats  # one image without and with noise
    by_pca: Floats  # its whitened weights, laid out like pixels
    by_zca: Floats
    covariances: tuple[Floats, Floats]  # of the first pixels, before and after ZCA
    noise_ratios: tuple[float, float]  # noise over signal, before and after


def whiten_faces(sample: Sample, regulariser: float) -> Whitened:
    # The covariance can become the identity only with more images than numbers in an image.
    # Colour would leave a third as many pixels, and no face.
    small = stack_as_kind(sample.small(min(PIXELS, int(1.7 * len(sample.images)))), colour=False)
    clean = np.concatenate([small, small[:, :, ::-1]])
    noisy = clean + np.random.default_rng(0).normal(0, NOISE, clean.shape)
    model = sample.fit(clean)
    (h, w) = clean.shape[1:3]
    white, white_noisy = (whiten(model, stack, regulariser, zca=True) for stack in (clean, noisy))
    pair = np.array([clean[0], noisy[0]])
    weights = np.pad(
        whiten(model, pair, regulariser, zca=False), [(0, 0), (0, clean[0].size - model.rank)]
    )
    start = h // 2 * w
    shown = slice(start, start + 3 * w)
    return Whitened(
        pair,
        weights.reshape(pair.shape),
        np.array([white[0], white_noisy[0]]).reshape(pair.shape),
        (np.cov(rows(clean)[:, shown].T), np.cov(white[:, shown].T)),
        (rms(noisy - clean) / rms(clean - model.mean), rms(white_noisy - white) / rms(white)),
    )
