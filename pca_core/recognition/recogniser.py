"""Turk and Pentland's recogniser, with its three answers.

A photo that is far from face space is not a face. Otherwise its weights pick the enrolled photo
nearest by angle. It is known if it lies near enough to that photo, and unknown if not.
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
from pca_core.recognition import face_space, thresholds

KNOWN, UNKNOWN, NOT_A_FACE = "known", "unknown", "not a face"
NEAREST = 3
PAIRS_AT_ONCE = 2_000_000


def enrol(images: ArrayLike, subjects: ArrayLike, k: int = 50) -> "Recogniser":
    """Learn people from a stack, grey or colour, and n names, with up to k eigenfaces.

    Both thresholds are set from these photos alone.
    """
    stack, names = checks.as_training_images(images), np.array(subjects)
    if names.shape != (len(stack),):
        raise InputError(
            f"There are {len(stack)} images, but the subjects have shape {names.shape}. "
            "Give one name or number for each image."
        )
    if names.dtype == object and len({isinstance(name, str) for name in names}) > 1:
        odd = next(name for name in names if not isinstance(name, str))
        raise InputError(f"The subjects hold {odd!r} among names. Give every image a name.")
    if missing := [i for i, name in enumerate(names.tolist()) if name is None or name != name]:
        raise InputError(f"The subject of image {missing[0]} is {names[missing[0]]}. Give it one.")
    if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
        raise InputError(f"k is {k!r}. Choose a whole number of at least 1.")
    return enrol_with(pca.fit(stack), read_only(stack.copy()), names, int(k), twins_among(stack))


def enrol_with(
    model: pca.Model, images: Array, subjects: Array, k: int, twins: Array
) -> "Recogniser":
    """As `enrol`, for a model of these images that is already fitted."""
    k = min(k, model.rank)
    directions = _directions(model, images, k)
    several_people = len(np.unique(subjects)) > 1
    return Recogniser(
        model,
        images,
        read_only(directions),
        read_only(subjects),
        face_space.calibrate(images, subjects if several_people else twins),
        thresholds.known_within(images, directions, subjects, twins),
        model.mean if thresholds.has_many_people(subjects) else None,
    )


@dataclass(frozen=True, eq=False)
class Evidence:
    nearest: Array  # (n, up to 3), places among the enrolled photos
    by_weights: Floats  # 1 - cos of the angle with each of those, by which they were picked
    distances: Floats  # the same between whole pictures, which decides the verdict
    from_face_space: Floats  # (n,)


@dataclass(frozen=True, eq=False, repr=False)
class Recogniser:
    model: pca.Model
    photos: Array
    directions: Floats  # (enrolled, k), each photo's weights at unit length
    subjects: Array  # (enrolled,)
    space: face_space.FaceSpace
    known_within: float
    centre: Floats | None  # from which the angle between whole pictures is seen

    @property
    def k(self) -> int:
        return self.directions.shape[1]

    def identify(self, images: ArrayLike) -> Any:
        """The subject of the nearest enrolled photo: one for an image, and (n,) for a stack."""
        names = self.subjects[self.evidence(images).nearest[:, 0]]
        return names.tolist()[0] if np.ndim(images) == self.model.mean.ndim else names

    def judge(self, images: ArrayLike) -> Any:
        """For an image, "known", "unknown" or "not a face"; for a stack, (n,) of those."""
        evidence = self.evidence(images)
        of_a_face = np.where(evidence.distances[:, 0] <= self.known_within, KNOWN, UNKNOWN)
        verdicts = np.where(evidence.from_face_space <= self.space.threshold, of_a_face, NOT_A_FACE)
        return verdicts.tolist()[0] if np.ndim(images) == self.model.mean.ndim else verdicts

    def nearest(self, images: ArrayLike, n: int = 5) -> tuple[Array, Floats]:
        """The places of the n nearest enrolled photos, and their distances, nearest first.

        Each is (n,) for an image, and has a row for each image of a stack. A distance is 1 - cos
        of the angle between weights, by which `identify` chooses.
        """
        if isinstance(n, bool) or not isinstance(n, Integral) or n < 1:
            raise InputError(f"n is {n!r}. Choose a whole number of at least 1.")
        stack = checks.as_images(images, self.model.mean.shape)
        is_one = stack.ndim == self.model.mean.ndim
        places, distances = self._nearest(stack[None] if is_one else stack, int(n))
        return (places[0], distances[0]) if is_one else (places, distances)

    def _nearest(self, stack: Array, count: int) -> tuple[Array, Floats]:
        width = min(count, len(self.photos))
        places, distances = [np.empty((0, width), int)], [np.empty((0, width))]
        if len(stack):
            checks.same_range(stack, self.photos)
            for rows in in_parts(_directions(self.model, stack, self.k), len(self.photos)):
                apart = np.maximum(1 - rows @ self.directions.T, 0)
                places.append(np.argsort(apart, axis=1, kind="stable")[:, :count].copy())
                distances.append(np.take_along_axis(apart, places[-1], axis=1))
        return np.vstack(places), np.vstack(distances)

    def evidence(self, images: ArrayLike) -> Evidence:
        size = self.model.mean.shape
        stack = checks.as_images(images, size).reshape(-1, *size)
        if not len(stack):
            return Evidence(np.empty((0, 1), int), np.empty((0, 1)), np.empty((0, 1)), np.empty(0))
        places, by_weights = self._nearest(stack, NEAREST)
        distances = [
            [thresholds.distance(image, self.photos[place], self.centre) for place in row]
            for image, row in zip(stack, places, strict=True)
        ]
        return Evidence(places, by_weights, np.array(distances), self.space.distance(stack))

    def with_person(self, images: Array, name: str) -> "Recogniser":
        """With these photos enrolled too. The eigenfaces and thresholds stay as they are."""
        directions = np.vstack([self.directions, _directions(self.model, images, self.k)])
        subjects = np.array([*self.subjects, *[name] * len(images)], dtype=object)
        return replace(
            self,
            photos=np.concatenate([self.photos, images]),
            directions=directions,
            subjects=subjects,
        )

    def __repr__(self) -> str:
        return f"Recogniser(photos={len(self.subjects)}, k={self.k})"


def at_unit_length(weights: Floats) -> Floats:
    lengths = np.linalg.norm(weights, axis=-1, keepdims=True)
    return weights / np.where(lengths > 0, lengths, 1)


def _directions(model: pca.Model, images: Array, k: int) -> Floats:
    return at_unit_length(np.vstack([model.project(batch, k) for batch in batches(images)]))


def in_parts(rows: Array, others: int) -> list[Array]:
    """So that the table of these rows against so many others is never held whole."""
    return np.array_split(rows, min(len(rows), 1 + len(rows) * others // PAIRS_AT_ONCE))
