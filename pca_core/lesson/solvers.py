"""Compute the same eigenfaces by three routes, each as plainly as a textbook would."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Floats, Pixels

BYTES_PER_NUMBER = 8

Solution = tuple[Floats, Floats]  # k eigenvalues of C, and V, (d, k)


def by_covariance(A: Floats, k: int) -> Solution:
    eigenvalues, V = np.linalg.eigh(A.T @ A / (len(A) - 1))
    return eigenvalues[::-1][:k], V[:, ::-1][:, :k]


def by_gram(A: Floats, k: int) -> Solution:
    eigenvalues, G = np.linalg.eigh(A @ A.T)
    V = A.T @ G[:, ::-1][:, :k]
    lengths = np.linalg.norm(V, axis=0)
    return eigenvalues[::-1][:k] / (len(A) - 1), V / np.where(lengths > 0, lengths, 1)


def by_svd(A: Floats, k: int) -> Solution:
    _, singular_values, Vt = np.linalg.svd(A, full_matrices=False)
    return singular_values[:k] ** 2 / (len(A) - 1), Vt[:k].T


ROUTES: dict[str, Callable[[Floats, int], Solution]] = {
    "Covariance": by_covariance,
    "Gram": by_gram,
    "SVD": by_svd,
}


@dataclass(frozen=True, eq=False)
class Outcome:
    eigenvalues: Floats  # (k,)
    eigenfaces: Floats  # (k, h, w)
    seconds: float


def centred_rows(images: Array) -> Floats:
    X = images.reshape(len(images), -1)
    return X - X.mean(axis=0)


def take_all(images: Pixels, k: int) -> dict[str, Outcome]:
    A = centred_rows(images)
    outcomes = {}
    for name, route in ROUTES.items():
        start = time.perf_counter()
        eigenvalues, V = route(A, k)
        seconds = time.perf_counter() - start
        signs = np.sign(V[np.abs(V).argmax(axis=0), range(k)])
        outcomes[name] = Outcome(eigenvalues, (V * signs).T.reshape(k, *images.shape[1:]), seconds)
    return outcomes


def largest_difference(outcomes: dict[str, Outcome]) -> float:
    """Return the largest difference between any two routes, in any pixel of any eigenface."""
    return float(np.ptp([outcome.eigenfaces for outcome in outcomes.values()], axis=0).max())


def draw_distinct(images: Pixels, count: int, seed: int) -> Pixels:
    """Draw up to `count` different images at random."""
    order = np.random.default_rng(seed).permutation(len(images))
    distinct = {images[index].tobytes(): index for index in order}
    return images[list(distinct.values())[:count]]


def errors_in_a_random_basis(A: Floats, most_k: int) -> Floats:
    """Return the error E(k) for k = 0..most_k, with random orthonormal directions."""
    W = np.linalg.qr(np.random.default_rng(0).normal(size=(A.shape[1], most_k))).Q
    kept = np.append(0, np.cumsum(np.square(A @ W).sum(axis=0)))
    return np.maximum(np.square(A).sum() - kept, 0)


def matrix_bytes(side: int) -> int:
    return BYTES_PER_NUMBER * side**2
