"""Make the lesson's practice problem: its faces, its checkpoints, and each mistake on them."""

import io
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Floats, at_unit_length
from pca_core.datasets import cached_dataset
from pca_core.diagnosis.method import Attempt, Procedure
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.images.dataset import Dataset
from pca_core.runtime.cache import shared

FACES = 100
K = 20
KS = [*range(11), 12, 15, 20, 25, 30, 40, 50, 70, 90, 99, 100]  # at which a mistake is shown
SHOWN = 4  # eigenfaces
SHOWN_FACE = slice(12, 13)


@shared.remember
def practice_faces() -> Dataset:
    orl = cached_dataset("orl")
    return orl.subset(np.arange(len(orl.images)) < FACES)


def practice_run(method: Procedure, unit: float = 1) -> Attempt:
    return Attempt(method, unit * practice_faces().images.reshape(FACES, -1).astype(float))


def practice_file(suffix: str) -> bytes:
    """Return an ".npz" or a ".mat" file: one face per row, with its pixels row by row."""
    from scipy.io import savemat

    faces = practice_faces()
    images = faces.images.reshape(FACES, -1)
    arrays = {
        "images": images,
        "shape": np.array(faces.images.shape[1:]),
        "subject": faces.labels["subject"],
    }
    file = io.BytesIO()
    if suffix == ".mat":
        savemat(file, arrays, oned_as="column")
        file.seek(0)
        file.write(b"MATLAB 5.0 MAT-file".ljust(116))  # in place of today's date
    else:
        np.savez(file, images=images, shape=arrays["shape"], subject=arrays["subject"])
    return file.getvalue()


def _squares(values: Floats) -> float:
    return float(np.square(values).sum())


def _same_person(run: Attempt, V: Floats) -> float:
    W = run.weights(V)
    distances = np.square(W[:, None] - W).sum(axis=2)
    np.fill_diagonal(distances, np.inf)
    who = practice_faces().labels["subject"]
    return float((who[distances.argmin(axis=1)] == who).mean())


# Each is a ratio that no sign, unit or order of the pixels changes. V holds the first K eigenfaces.
CHECKPOINTS: dict[str, Callable[[Attempt, Floats], float]] = {
    "own-centre": lambda run, _V: _squares(run.A) / _squares(run.X),
    "own-eigenvalues": lambda run, _V: float(run.variances[0] / run.variances[1]),
    "own-eigenfaces": lambda _run, V: float(np.abs(V[0]).max() / np.abs(V[1]).max()),
    "own-weights": lambda run, V: _squares(run.weights(V)) / _squares(run.A),
    "own-rebuilt": lambda run, V: _squares(run.X - run.rebuilt(V)) / _squares(run.A),
    "own-nearest": _same_person,
}


@dataclass(frozen=True)
class Outcomes:
    right: float
    wrong: dict[str, list[float]]  # by mistake, what its ways give, if that is another number


@shared.remember
def checkpoint_outcomes() -> dict[str, Outcomes]:
    outcomes = {key: Outcomes(value, {}) for key, value in _numbers(practice_run(Procedure()))}
    for name, mistake in MISTAKES.items():
        # Only vectors that are not normalised carry the pixels' unit into a ratio.
        units = (1, 1 / 255) if name == "not-unit-length" else (1,)
        for run in (practice_run(way, unit) for way in mistake.ways for unit in units):
            for key, value in _numbers(run):
                if np.isfinite(value) and not np.isclose(value, outcomes[key].right):
                    outcomes[key].wrong.setdefault(name, []).append(value)
    outcomes["own-nearest"].wrong["matched-itself"] = [1.0]
    return outcomes


def _numbers(run: Attempt) -> Iterator[tuple[str, float]]:
    """Yield each checkpoint's number, up to where the shapes no longer fit."""
    V = run.eigenfaces(K)
    for key, checkpoint in CHECKPOINTS.items():
        if key == "own-weights" and V.shape[1] != run.X.shape[1]:
            return
        with np.errstate(all="ignore"):
            value = checkpoint(run, V)
        yield key, value


@dataclass(frozen=True)
class Pictures:
    eigenfaces: Floats  # (SHOWN, h, w), at unit length, as a plot would scale them
    rebuilt: Floats | None  # one face at each of KS, unless the shapes do not fit
    errors: list[float]  # of those, per pixel


def pictures_of(method: Procedure) -> Pictures:
    """Return the first eigenfaces, and one too many if there is one; and a face at every k."""
    run = practice_run(method)
    V = run.eigenfaces(FACES)
    shown = at_unit_length(V[[*range(SHOWN - 1), -1 if len(V) == FACES else SHOWN - 1]])
    right = practice_run(Procedure()).eigenfaces(SHOWN)
    if V.shape[1] != run.X.shape[1]:
        side = math.isqrt(FACES)
        return Pictures(shown.reshape(-1, side, side), None, [])
    shown *= np.where((shown * right).sum(axis=1, keepdims=True) < 0, -1, 1)
    rebuilt = np.concatenate([run.rebuilt(V[:k], SHOWN_FACE) for k in KS])
    errors = np.sqrt(np.square(rebuilt - run.X[SHOWN_FACE]).mean(axis=1))
    shape = (-1, *practice_faces().images.shape[1:])
    return Pictures(shown.reshape(shape), rebuilt.reshape(shape), errors.round(1).tolist())
