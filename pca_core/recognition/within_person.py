"""Compare faces by a stronger method, in three steps that each build on the last.

1. copies   Enrol each photo mirrored, and slightly shifted, zoomed and turned too.
2. whiten   Shrink the directions in which one person's photos differ from each other, such as
            pose and light. What is left tells people apart (Moghaddam and Pentland, 1997).
3. ratio    Divide a distance by those to the next few people. A stranger is about as far
            from one as from another, and a known person is not.

The ratio alone fails for a person who was photographed somewhere else than the others. Everybody
from that camera is much nearer to that person than to the rest. So the last step also asks
that the probe is within a fixed reach of the person, however far the others are.

To set the threshold, each of FOLDS groups of people plays strangers to a whitening that has not
seen them. STRANGERS_ACCEPTED of their photos may pass, or fewer if there are few people.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, at_unit_length, batches
from pca_core.images.resize import shrink, size_within
from pca_core.recognition.thresholds import strictness
from pca_core.recognition.weights import in_parts

K = 400
PIXELS = 30 * 24  # of a shrunk picture, or half as many in colour. One of them is a slight shift.
ZOOM = 0.07
TURN = 2  # pixels, by which the middle of the face moves while its edges stay
RIDGE = 0.3  # of the mean variance: directions in which nobody varied by chance are not blown up
RIVALS = 4
LONE_PHOTO = 1.2  # times the distance, for people of whom nothing shows how they vary
# About 4 % of the people who share a camera with an enrolled person come this near to that person.
REACH = 0.435  # with K eigenfaces
# For a person with more photos, the reach is measured on the first eigenfaces only. That forgives
# more changes of pose, and lets a few more strangers pass.
FEW_PHOTOS = 3
COARSE_K = 100
COARSE_REACH = 0.325
FOLDS = 4
MOST_SAMPLED = 600
STRANGERS_ACCEPTED = 0.08


@dataclass(frozen=True, eq=False)
class Gallery:
    """A gallery holds the enrolled photos with their copies."""

    mean: Floats  # (d,), of shrunk pictures
    axes: Floats  # (d, k)
    weights: Floats  # (photos, copies, k)
    people: Array  # (photos,), numbered from 0
    by_ratio: bool = False
    coarse: "Gallery | None" = None  # the same photos, on the first eigenfaces
    threshold: float = 1  # of the ratio. A probe that is just within reach gets this value.

    def apart(self, images: Array) -> Floats:
        """Return 1 - cos of the angle with the nearest copy of each enrolled photo, (n, photos)."""
        return self._apart((_small(images).reshape(len(images), -1) - self.mean) @ self.axes)

    def distances(self, images: Array) -> tuple[Floats, Floats]:
        """Return `apart`, and the same table in the distance on which the threshold is set."""
        apart = self.apart(images)
        deciding = self._ratios(apart)
        if self.coarse:
            fine = self._in_reaches(apart, REACH, K)
            coarse = self.coarse._in_reaches(self.coarse.apart(images), COARSE_REACH, COARSE_K)
            reaches = np.where(self._photos_of_person() <= FEW_PHOTOS, fine, coarse)
            deciding = np.maximum(deciding, self.threshold * reaches)
        return apart, deciding

    def first(self, k: int) -> "Gallery":
        """Keep the first k eigenfaces. A gallery whose weights are pixels keeps them all."""
        if np.array_equal(self.axes, np.eye(len(self.axes))):
            return self
        return replace(self, axes=self.axes[:, :k], weights=self.weights[:, :, :k])

    def whitened(self, teachers: Array | slice = slice(None)) -> "Gallery":
        """Whiten the gallery, so that one person's photos vary alike in all directions.

        The variation is measured on `teachers`.
        """
        people = self.people[teachers]
        weights = self.weights[teachers]
        k = self.axes.shape[1]
        scatter = np.zeros((k, k))
        for person in np.unique(people):
            rows = weights[people == person].reshape(-1, k)
            rows = rows - rows.mean(axis=0)
            scatter += rows.T @ rows
        variances, directions = np.linalg.eigh(scatter)
        whiten = directions / np.sqrt(variances + (RIDGE * variances.mean() or 1))
        return replace(self, axes=self.axes @ whiten, weights=_times(self.weights, whiten))

    def with_person(self, images: Array) -> "Gallery":
        weights = _times(_copies(_small(images)) - self.mean, self.axes)
        people = np.append(self.people, [self.people.max() + 1] * len(images))
        weights = np.vstack([self.weights, weights])
        coarse = self.coarse and self.coarse.with_person(images)
        return replace(self, weights=weights, people=people, coarse=coarse)

    def without(self, photos: Sequence[int]) -> "Gallery":
        others = _others(len(self.people), photos)
        people = np.unique(self.people[others], return_inverse=True)[1]
        return replace(self, weights=self.weights[others], people=people)

    def as_strangers(self, photos: Array) -> Floats:
        """Return the deciding distance that each photo would have if its person were unknown."""
        apart = self._apart(self.weights[photos, 0])
        apart[self.people[photos, None] == self.people] = np.inf
        return self._ratios(apart).min(axis=1)

    def _ratios(self, apart: Floats) -> Floats:
        if not self.by_ratio:
            return apart
        rivals = np.sort(self._by_person(apart), axis=1)[:, 1 : 1 + RIVALS]
        caution = np.where(self._photos_of_person() == 1, LONE_PHOTO, 1)
        return caution * apart / np.maximum(rivals.mean(axis=1, keepdims=True), 1e-12)

    def _by_person(self, apart: Floats) -> Floats:
        """Return (n, people): the distance to each person's nearest photo."""
        counts = np.bincount(self.people)
        order = np.argsort(self.people, kind="stable")
        return np.minimum.reduceat(apart[:, order], np.cumsum(counts) - counts, axis=1)

    def _in_reaches(self, apart: Floats, reach: float, usual_k: int) -> Floats:
        """Return (n, photos): the distance to each photo's person, where 1 is just within reach."""
        # All things lie farther apart in more dimensions. This power fits k = 50 to 400.
        scale = (self.axes.shape[1] / usual_k) ** 0.25
        return self._by_person(apart)[:, self.people] / (scale * reach)

    def _photos_of_person(self) -> Array:
        """Return (photos,): how many photos the person in each has."""
        return np.bincount(self.people)[self.people]

    def _apart(self, probes: Floats) -> Floats:
        photos, copies, k = self.weights.shape
        enrolled = at_unit_length(self.weights).reshape(-1, k)
        cosines = [
            (rows @ enrolled.T).reshape(-1, photos, copies).max(axis=2)
            for rows in in_parts(at_unit_length(probes).astype(np.float32), photos * copies)
        ]
        return np.maximum(1 - np.vstack(cosines, dtype=float), 0)


def with_copies(images: Array, subjects: Array, k: int) -> Gallery:
    """Enrol photos with mirrored and shifted copies, and fit eigenfaces to all of them."""
    small = _small(images)
    copies = _copies(small[_sample(len(small))])
    rows = copies.reshape(-1, 1, d := copies.shape[2])
    # A few photos' eigenfaces would lose what is new in a stranger, so then pixels are the weights.
    axes = pca.fit(rows).eigenfaces[:k, 0].T.copy() if len(rows) > d else np.eye(d)
    mean = rows.mean(axis=(0, 1))
    weights = np.vstack([_times(_copies(batch) - mean, axes) for batch in batches(small)])
    return Gallery(mean, axes, weights, np.unique(subjects, return_inverse=True)[1])


def steps_from(plain: Gallery, misfiled: Sequence[int] = ()) -> list[tuple[Gallery, float]]:
    """Return the gallery after each step, and its threshold.

    For the thresholds, people play strangers in turn, to a whitening that has not seen them.
    `misfiled` photos stay out of that, as long as the others are of enough people to be rivals.
    """
    sound = plain.without(misfiled)
    if sound.people.max(initial=0) <= RIVALS:
        sound = plain
    tried = _sample(len(sound.people))
    folds = sound.people % FOLDS
    strangers: list[list[float]] = [list(sound.as_strangers(tried)), [], []]
    for fold in np.unique(folds[tried]):
        part = sound.whitened(folds != fold)
        photos = tried[folds[tried] == fold]
        strangers[1].extend(part.as_strangers(photos))
        strangers[2].extend(replace(part, by_ratio=True).as_strangers(photos))
    limits = np.quantile(strangers, STRANGERS_ACCEPTED, axis=1) * strictness(sound.people)
    teachers = _others(len(plain.people), misfiled)
    whole = plain.whitened(teachers)
    coarse = plain.first(COARSE_K).whitened(teachers)
    galleries = plain, whole, replace(whole, by_ratio=True, coarse=coarse, threshold=limits[-1])
    return list(zip(galleries, limits.tolist(), strict=True))


def _times(copies: Floats, matrix: Floats) -> Array:
    """Multiply in single precision, which is enough for an angle and saves memory."""
    product = copies.reshape(-1, len(matrix)).astype(np.float32) @ matrix.astype(np.float32)
    return product.reshape(*copies.shape[:2], -1)


def _others(count: int, places: Sequence[int]) -> Array:
    return ~np.isin(np.arange(count), places)


def _sample(count: int) -> Array:
    return np.random.default_rng(0).permutation(count)[:MOST_SAMPLED]


def _small(images: Array) -> Floats:
    size = size_within(images.shape[1:], PIXELS / (2 if images.ndim == 4 else 1))
    return np.concatenate([shrink(batch, size) for batch in batches(images)], dtype=float)


def _copies(small: Floats) -> Floats:
    """Return 18 copies of each picture, (n, 18, d). The first is the picture itself."""
    (h, w) = small.shape[1:3]
    ys, xs = np.arange(h), np.arange(w)
    # For each copy, the rows and the columns of the picture that it takes its pixels from.
    sources = [(ys, xs)]
    for sign in (1, -1):
        sources += [
            (ys + sign, xs),
            (ys, xs + sign),
            (ys + sign * ZOOM * (ys - ys.mean()), xs + sign * ZOOM * (xs - xs.mean())),
            (ys, xs + sign * TURN * np.sin(np.pi * (xs + 0.5) / w)),
        ]
    moved = [_resampled(_resampled(small, rows, 1), columns, 2) for rows, columns in sources]
    copies = np.stack([*moved, *(each[:, :, ::-1] for each in moved)], axis=1)
    return copies.reshape(*copies.shape[:2], -1)


def _resampled(images: Floats, places: Array, axis: int) -> Floats:
    """Return the images at these places along one axis, between pixels if need be."""
    pixels = np.arange(len(places))
    shares = np.maximum(1 - np.abs(places.clip(0, pixels[-1]) - pixels[:, None]), 0)
    return np.moveaxis(np.tensordot(images, shares, axes=(axis, 0)), -1, axis)
