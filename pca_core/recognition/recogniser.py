"""Turk and Pentland's recogniser, with its three answers.

A photo that is far from face space is not a face. Otherwise it is known if its weights are near
those of an enrolled photo, and unknown if they are not. Near means by angle: the cosine distance.
"""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, pca
from pca_core.arrays import Array, Floats, batches, read_only
from pca_core.datasets.twins import twins_among
from pca_core.errors import InputError
from pca_core.recognition import face_space

KNOWN, UNKNOWN, NOT_A_FACE = "known", "unknown", "not a face"
ACCEPTED = 7 / 8  # of enrolled photos, when each is compared with its person's others
NEAREST = 3
ROWS_AT_ONCE = 500


def enrol(images: ArrayLike, subjects: ArrayLike, k: int = 50) -> "Recogniser":
    """Learn people from a stack (n, h, w) and n names, with up to k eigenfaces.

    Both thresholds are set from these photos alone.
    """
    stack, names = checks.as_training_images(images), np.array(subjects)
    if names.shape != (len(stack),):
        raise InputError(
            f"There are {len(stack)} images, but the subjects have shape {names.shape}. "
            "Give one name or number for each image."
        )
    if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
        raise InputError(f"k is {k!r}. Choose a whole number of at least 1.")
    return enrol_with(pca.fit(stack), stack, names, int(k))


def enrol_with(model: pca.Model, images: Array, subjects: Array, k: int) -> "Recogniser":
    """As `enrol`, for a model of these images that is already fitted."""
    k = min(k, model.rank)
    directions, twins = _directions(model, images, k), twins_among(images)
    several_people = len(np.unique(subjects)) > 1
    return Recogniser(
        model,
        read_only(directions),
        read_only(subjects),
        face_space.calibrate(images, subjects if several_people else twins),
        _known_within(directions, subjects, twins),
    )


@dataclass(frozen=True, eq=False)
class Evidence:
    nearest: Array  # (n, up to 3), places among the enrolled photos
    distances: Floats  # to those
    from_face_space: Floats  # (n,)


@dataclass(frozen=True, eq=False, repr=False)
class Recogniser:
    model: pca.Model
    directions: Floats  # (enrolled, k), each photo's weights at unit length
    subjects: Array  # (enrolled,)
    space: face_space.FaceSpace
    known_within: float

    @property
    def k(self) -> int:
        return self.directions.shape[1]

    def identify(self, images: ArrayLike) -> Any:
        """The subject of the nearest enrolled photo: one for (h, w), and (n,) for a stack."""
        names = self.subjects[self.evidence(images).nearest[:, 0]]
        return names.tolist()[0] if np.ndim(images) == 2 else names

    def judge(self, images: ArrayLike) -> Any:
        """The verdict, "known", "unknown" or "not a face": one for (h, w), and (n,) for a stack."""
        evidence = self.evidence(images)
        of_a_face = np.where(evidence.distances[:, 0] <= self.known_within, KNOWN, UNKNOWN)
        verdicts = np.where(evidence.from_face_space <= self.space.threshold, of_a_face, NOT_A_FACE)
        return verdicts.tolist()[0] if np.ndim(images) == 2 else verdicts

    def evidence(self, images: ArrayLike) -> Evidence:
        size = self.model.mean.shape
        stack = checks.as_images(images, size).reshape(-1, *size)
        if not len(stack):
            return Evidence(np.empty((0, 1), int), np.empty((0, 1)), np.empty(0))
        nearest, distances = [], []
        directions = _directions(self.model, stack, self.k)
        for rows in _in_parts(len(stack)):
            apart = np.maximum(1 - directions[rows] @ self.directions.T, 0)
            nearest.append(np.argsort(apart, axis=1, kind="stable")[:, :NEAREST])
            distances.append(np.take_along_axis(apart, nearest[-1], axis=1))
        return Evidence(np.vstack(nearest), np.vstack(distances), self.space.distance(stack))

    def with_person(self, images: Array, name: str) -> "Recogniser":
        """With these photos enrolled too. The eigenfaces and thresholds stay as they are."""
        directions = np.vstack([self.directions, _directions(self.model, images, self.k)])
        subjects = np.array([*self.subjects, *[name] * len(images)], dtype=object)
        return replace(self, directions=directions, subjects=subjects)

    def __repr__(self) -> str:
        return f"Recogniser(photos={len(self.subjects)}, k={self.k})"


def at_unit_length(weights: Floats) -> Floats:
    lengths = np.linalg.norm(weights, axis=-1, keepdims=True)
    return weights / np.where(lengths > 0, lengths, 1)


def _directions(model: pca.Model, images: Array, k: int) -> Floats:
    return at_unit_length(np.vstack([model.project(batch, k) for batch in batches(images)]))


def _known_within(directions: Floats, subjects: Array, twins: Array) -> float:
    """Each photo is left out in turn, with its twins, and compared with the rest.

    If nobody has a second photo, people are left out in its place, and most must be refused.
    """
    to_any, repeated = [], []
    for rows in _in_parts(len(directions)):
        others = twins[rows, None] != twins
        to_any.append(np.where(others, 1 - directions[rows] @ directions.T, 2).min(axis=1))
        repeated.append((others & (subjects[rows, None] == subjects)).any(axis=1))
    distances, has_second = np.concatenate(to_any), np.concatenate(repeated)
    if has_second.any():
        return float(np.quantile(distances[has_second], ACCEPTED))
    return float(np.quantile(distances, 1 - ACCEPTED))


def _in_parts(count: int) -> list[slice]:
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, count, ROWS_AT_ONCE)]
