"""Turk and Pentland's recogniser, with its three answers.

A photo that is far from face space is not a face. Otherwise its weights pick the enrolled photo
nearest by angle. It is known if it lies near enough to that photo, and unknown if not.
`within_person.py` has a stronger way to find the nearest photo and its distance.
"""

import warnings
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, pca
from pca_core.arrays import Array, Floats, at_unit_length, batches, read_only
from pca_core.datasets.twins import misfiled_among, twins_among
from pca_core.errors import InputError
from pca_core.recognition import face_space, thresholds, within_person
from pca_core.recognition.weights import in_parts

KNOWN = "known"
UNKNOWN = "unknown"
NOT_A_FACE = "not a face"
NEAREST = 3
METHODS = {"eigenfaces": 50, "within-person": within_person.K}  # and the usual k of each


def enrol(
    images: ArrayLike, subjects: ArrayLike, k: int | None = None, method: str = "eigenfaces"
) -> "Recogniser":
    """Learn people from a stack, grey or colour, and n names, with up to k eigenfaces.

    Both thresholds are set from these photos alone.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"The method is {method!r}. Choose {' or '.join(map(repr, METHODS))}.")
    k = METHODS[method] if k is None else k
    stack = checks.as_training_images(images)
    names = np.array(subjects)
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
    plain = enrol_with(pca.fit(stack), read_only(stack.copy()), names, int(k), twins_among(stack))
    if plain.misfiled:
        warnings.warn(
            f"The images at {', '.join(map(str, plain.misfiled[:10]))} repeat one another under "
            "different names. They are enrolled, but play no part in setting the threshold.",
            stacklevel=2,
        )
    return plain if method == "eigenfaces" else plain.stronger(int(k))[-1]


def enrol_with(
    model: pca.Model, images: Array, subjects: Array, k: int, twins: Array
) -> "Recogniser":
    """As `enrol`, for a model of these images that is already fitted."""
    k = min(k, model.rank)
    directions = _directions(model, images, k)
    misfiled = misfiled_among(twins, subjects)
    several_people = len(np.unique(subjects)) > 1
    return Recogniser(
        model,
        images,
        read_only(directions),
        read_only(subjects),
        face_space.calibrate(images, subjects if several_people else twins),
        thresholds.known_within(images, directions, subjects, twins, misfiled),
        model.mean if thresholds.has_many_people(subjects) else None,
        misfiled=tuple(np.flatnonzero(misfiled).tolist()),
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
    gallery: within_person.Gallery | None = None  # takes the place of `directions`
    misfiled: tuple[int, ...] = ()  # places of photos that are enrolled under several names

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
        places, distances, _ = self._nearest(stack[None] if is_one else stack, int(n))
        return (places[0], distances[0]) if is_one else (places, distances)

    def _nearest(self, stack: Array, count: int) -> tuple[Array, Floats, Floats]:
        """Places, the distances that pick them, and the gallery's deciding ones."""
        width = min(count, len(self.photos))
        found = [(np.empty((0, width), int), np.empty((0, width)), np.empty((0, width)))]
        if len(stack):
            checks.same_range(stack, self.photos)
            for part in in_parts(stack, len(self.photos)):
                if self.gallery:
                    apart, deciding = self.gallery.distances(part)
                else:
                    cosines = _directions(self.model, part, self.k) @ self.directions.T
                    apart = deciding = np.maximum(1 - cosines, 0)
                places = np.argsort(apart, axis=1, kind="stable")[:, :count].copy()
                picked, decided = (np.take_along_axis(d, places, axis=1) for d in (apart, deciding))
                found.append((places, picked, decided))
        places, picked, decided = map(np.vstack, zip(*found, strict=True))
        return places, picked, decided

    def evidence(self, images: ArrayLike) -> Evidence:
        size = self.model.mean.shape
        stack = checks.as_images(images, size).reshape(-1, *size)
        if not len(stack):
            return Evidence(np.empty((0, 1), int), np.empty((0, 1)), np.empty((0, 1)), np.empty(0))
        places, by_weights, distances = self._nearest(stack, NEAREST)
        if not self.gallery or self.centre is None:
            pairs = ((a, self.photos[near]) for a, near in zip(stack, places, strict=True))
            distances = np.array(
                [[thresholds.distance(a, b, self.centre) for b in near] for a, near in pairs]
            )
        return Evidence(places, by_weights, distances, self.space.distance(stack))

    def stronger(self, k: int = within_person.K) -> list["Recogniser"]:
        """After each step of the within-person method."""
        gallery = within_person.with_copies(self.photos, self.subjects, k)
        if self.centre is None:
            # Too few people can play strangers or rivals, so whole pictures keep the verdict.
            return [replace(self, gallery=each) for each in (gallery, gallery.whitened())]
        steps = within_person.steps_from(gallery, self.misfiled)
        return [replace(self, gallery=each, known_within=limit) for each, limit in steps]

    def with_person(self, images: Array, name: str) -> "Recogniser":
        """With these photos enrolled too. The eigenfaces and thresholds stay as they are."""
        directions = np.vstack([self.directions, _directions(self.model, images, self.k)])
        subjects = np.array([*self.subjects, *[name] * len(images)], dtype=object)
        return replace(
            self,
            photos=np.concatenate([self.photos, images]),
            directions=directions,
            subjects=subjects,
            gallery=self.gallery and self.gallery.with_person(images),
        )

    def __repr__(self) -> str:
        return f"Recogniser(photos={len(self.subjects)}, k={self.k})"


def _directions(model: pca.Model, images: Array, k: int) -> Floats:
    return at_unit_length(np.vstack([model.project(batch, k) for batch in batches(images)]))
