"""Turk and Pentland's recogniser answers with a name, "unknown" or "not a face".

A photo that is far from face space is not a face. Otherwise its weights pick the nearest enrolled
photo, as in `matching.py`. It is known if it lies near enough to that photo, and unknown if not.
`within_person.py` has a stronger way to find the nearest photo and its distance.
"""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, pca
from pca_core.arrays import Array, Floats, batches, read_only
from pca_core.datasets.twins import misfiled_among, twins_among
from pca_core.errors import InputError
from pca_core.recognition import face_space, thresholds, within_person
from pca_core.recognition.matching import (
    DISTANCES,
    Matcher,
    Method,
    matcher_for,
    most_for_fisherfaces,
)
from pca_core.recognition.weights import in_parts

KNOWN = "known"
UNKNOWN = "unknown"
NOT_A_FACE = "not a face"
NEAREST = 3
METHODS = {"eigenfaces": 50, "fisherfaces": 50, "within-person": within_person.K}  # and their k
USUAL = Method("cosine")


def enrol(
    images: ArrayLike,
    subjects: ArrayLike,
    k: float | None = None,
    method: str = "eigenfaces",
    *,
    distance: str = "cosine",
    skip: int = 0,
    neighbours: int = 1,
    whiten: bool = False,
    model: pca.Model | None = None,
) -> "Recogniser":
    """Learn people from a stack, grey or colour, and n names, with up to k eigenfaces.

    `skip` leaves out the first eigenfaces, and k more are used. Several `neighbours` vote on the
    name. The eigenfaces are fitted on these photos, unless a `model` is given. Both thresholds
    are set from these photos alone.

    >>> from pca_core import load_dataset
    >>> faces = load_dataset("orl")
    >>> recogniser = enrol(faces.images[::2], faces.labels["subject"][::2], distance="euclidean")
    >>> recogniser.identify(faces.images[11])
    2
    """
    _check_choice("method", method, METHODS)
    _check_choice("distance", distance, DISTANCES)
    _check_count("skip", skip, least=0)
    _check_count("neighbours", neighbours)
    settings = Method(distance, int(skip), int(neighbours), bool(whiten), method == "fisherfaces")
    if method == "within-person" and settings != USUAL:
        raise InputError(
            "The within-person method has a distance of its own. Leave out distance, skip, "
            "neighbours and whiten."
        )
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
    if neighbours > len(stack):
        raise InputError(f"neighbours is {neighbours}, but there are only {len(stack)} images.")
    model = model or pca.fit(stack)
    if k is None:
        k = METHODS[method]
        if settings.fisher:
            k = min(k, most_for_fisherfaces(_weights(model, stack, k), names))
    if isinstance(k, float | np.floating) and 0 < k < 1:
        k = checks.as_k(k, model.kept)
    _check_count("k", k)
    photos = read_only(stack.copy())
    plain = enrol_with(model, photos, names, int(k), twins_among(stack), settings)
    if plain.misfiled:
        warnings.warn(
            f"The images at {', '.join(map(str, plain.misfiled[:10]))} repeat one another under "
            "different names. They are enrolled, but play no part in setting the threshold.",
            stacklevel=2,
        )
    return plain.stronger(int(k))[-1] if method == "within-person" else plain


def enrol_with(
    model: pca.Model, images: Array, subjects: Array, k: int, twins: Array, method: Method = USUAL
) -> "Recogniser":
    """Return a recogniser as `enrol` does, for arguments that need no checking."""
    weights = _weights(model, images, method.skip + k)
    matcher = matcher_for(weights, np.sqrt(model.variances), read_only(subjects), method, k)
    misfiled = misfiled_among(twins, subjects)
    several_people = len(np.unique(subjects)) > 1
    return Recogniser(
        model,
        images,
        matcher,
        face_space.calibrate(images, subjects if several_people else twins),
        thresholds.known_within(images, matcher, twins, misfiled),
        model.mean if thresholds.has_many_people(subjects) else None,
        misfiled=tuple(np.flatnonzero(misfiled).tolist()),
    )


@dataclass(frozen=True, eq=False)
class Evidence:
    nearest: Array  # (n, up to 3), places among the enrolled photos
    by_weights: Floats  # the distance to each of those, by which they were picked
    distances: Floats  # 1 - cos of the angle between whole pictures, which decides the verdict
    from_face_space: Floats  # (n,)


@dataclass(frozen=True, eq=False, repr=False)
class Recogniser:
    model: pca.Model
    photos: Array
    matcher: Matcher
    space: face_space.FaceSpace
    known_within: float
    centre: Floats | None  # from which the angle between whole pictures is seen
    gallery: within_person.Gallery | None = None  # takes the place of `matcher`
    misfiled: tuple[int, ...] = ()  # places of photos that are enrolled under several names

    @property
    def k(self) -> int:
        return self.matcher.k

    @property
    def subjects(self) -> Array:
        return self.matcher.subjects

    def identify(self, images: ArrayLike) -> Any:
        """Return the name that the nearest photos give: one for an image, and (n,) for a stack."""
        size = self.model.mean.shape
        stack = checks.as_images(images, size).reshape(-1, *size)
        if self.gallery or not len(stack):
            names = self.subjects[self._nearest(stack, 1)[0][:, 0]]
        else:
            checks.same_range(stack, self.photos)
            names = self.matcher.names(self._weights(stack))
        return names.tolist()[0] if np.ndim(images) == self.model.mean.ndim else names

    def judge(self, images: ArrayLike) -> Any:
        """Return "known", "unknown" or "not a face" for an image, and (n,) of those for a stack."""
        evidence = self.evidence(images)
        of_a_face = np.where(evidence.distances[:, 0] <= self.known_within, KNOWN, UNKNOWN)
        verdicts = np.where(evidence.from_face_space <= self.space.threshold, of_a_face, NOT_A_FACE)
        return verdicts.tolist()[0] if np.ndim(images) == self.model.mean.ndim else verdicts

    def nearest(self, images: ArrayLike, n: int = 5) -> tuple[Array, Floats]:
        """Return the places of the n nearest enrolled photos, and their distances, nearest first.

        Each is (n,) for an image, and has a row for each image of a stack. The distance is the one
        by which `identify` chooses. The cosine distance is 1 - cos of the angle between weights.
        """
        _check_count("n", n)
        stack = checks.as_images(images, self.model.mean.shape)
        is_one = stack.ndim == self.model.mean.ndim
        places, distances, _ = self._nearest(stack[None] if is_one else stack, int(n))
        return (places[0], distances[0]) if is_one else (places, distances)

    def _nearest(self, stack: Array, count: int) -> tuple[Array, Floats, Floats]:
        """Return the places, the distances that pick them, and the gallery's deciding ones."""
        width = min(count, len(self.photos))
        found = [(np.empty((0, width), int), np.empty((0, width)), np.empty((0, width)))]
        if len(stack):
            checks.same_range(stack, self.photos)
            for part in in_parts(stack, len(self.photos)):
                if self.gallery:
                    apart, deciding = self.gallery.distances(part)
                else:
                    points = self.matcher.placed(self._weights(part))
                    apart = deciding = self.matcher.distances(points)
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
        """Return the recogniser after each step of the within-person method."""
        gallery = within_person.with_copies(self.photos, self.subjects, k)
        if self.centre is None:
            # Too few people can play strangers or rivals, so whole pictures keep the verdict.
            return [replace(self, gallery=each) for each in (gallery, gallery.whitened())]
        steps = within_person.steps_from(gallery, self.misfiled)
        return [replace(self, gallery=each, known_within=limit) for each, limit in steps]

    def with_person(self, images: Array, name: str) -> "Recogniser":
        """Return it with these photos enrolled too. The eigenfaces and thresholds stay."""
        return replace(
            self,
            photos=np.concatenate([self.photos, images]),
            matcher=self.matcher.with_photos(
                self._weights(images), np.full(len(images), name, object)
            ),
            gallery=self.gallery and self.gallery.with_person(images),
        )

    def _weights(self, images: Array) -> Floats:
        return _weights(self.model, images, self.matcher.method.skip + self.k)

    def __repr__(self) -> str:
        return f"Recogniser(photos={len(self.subjects)}, k={self.k})"


def _weights(model: pca.Model, images: Array, count: int) -> Floats:
    return np.vstack([model.project(batch, min(count, model.rank)) for batch in batches(images)])


def _check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"The {name} is {value!r}. Choose {' or '.join(map(repr, choices))}.")


def _check_count(name: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} is {value!r}. Choose a whole number of at least {least}.")
