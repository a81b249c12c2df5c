"""Separate two mixed sources. Whitening makes them uncorrelated, and ICA independent."""

import warnings
from dataclasses import dataclass

import numpy as np
from PIL import ImageOps

from pca_core import pca
from pca_core.arrays import Floats
from pca_core.beyond.sample import Sample, with_contrast
from pca_core.beyond.subspaces import rows
from pca_core.beyond.whitening import whiten
from pca_core.errors import InputError
from pca_core.images.scikit_learn_files import sample_photo

MOST_ROUNDS = 300


@dataclass(frozen=True, eq=False)
class Guess:
    sources: Floats  # in the order and with the signs of the true ones, at unit variance
    match: float  # the lower of their two correlations with the true ones


@dataclass(frozen=True, eq=False)
class Unmixed:
    sources: Floats  # two images, or (2, length) for signals
    mixtures: Floats
    mixed: float  # the match of the mixtures themselves
    whitened: Guess
    independent: Guess
    overlap: float  # the correlation between the true sources
    converged: bool


def unmix(sample: Sample, kind: str, share: float) -> Unmixed:
    """Each mixture has this share of the other's source, from 0 to below a half."""
    from sklearn.decomposition import FastICA
    from sklearn.exceptions import ConvergenceWarning

    sources = _sources(sample, kind)
    S = rows(sources).T
    S = (S - S.mean(axis=0)) / np.maximum(S.std(axis=0), 1e-9)
    X = S @ np.array([[1 - share, share], [share, 1 - share]])
    ica = FastICA(2, max_iter=MOST_ROUNDS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        independent = ica.fit_transform(X)
    whitened = whiten(pca.fit(X[:, None]), X[:, None], 0, zca=False)

    def guess(found: Floats) -> Guess:
        correlations = S.T @ found / found.std(axis=0) / len(S)
        order = max([0, 1], [1, 0], key=lambda order: np.abs(correlations[[0, 1], order]).sum())
        matches = correlations[[0, 1], order]
        signed = found[:, order] * np.sign(matches)
        return Guess(signed.T.reshape(sources.shape), float(np.abs(matches).min()))

    return Unmixed(
        S.T.reshape(sources.shape),
        X.T.reshape(sources.shape),
        guess(X).match,
        guess(whitened),
        guess(independent),
        float(S[:, 0] @ S[:, 1] / len(S)),
        ica.n_iter_ < MOST_ROUNDS,
    )


def _sources(sample: Sample, kind: str) -> Floats:
    if kind == "signals":
        time = np.linspace(0, 1, 400)
        return np.array([np.sin(2 * np.pi * 4 * time), 7 * time % 1])
    usable = sample.images[with_contrast(sample.images)]
    first = usable[0]
    if kind == "faces":
        for second in np.roll(usable, -(len(usable) // 2), axis=0):
            if abs(np.corrcoef(first.ravel(), second.ravel())[0, 1]) < 0.99:
                return np.array([first, second], float)
        raise InputError("These pictures are all alike, so a mix of two cannot be undone.")
    temple = sample_photo("china.jpg", "L" if first.ndim == 2 else "RGB")
    return np.array([first, ImageOps.fit(temple, (first.shape[1], first.shape[0]))], float)
