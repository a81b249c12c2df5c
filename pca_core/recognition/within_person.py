"""A stronger way to compare faces, in three steps that each build on the last.

1. copies   Enrol each photo mirrored and slightly shifted too.
2. whiten   Shrink the directions in which one person's photos differ from each other, such as
            pose and light. What is left tells people apart (Moghaddam and Pentland, 1997).
3. ratio    Divide a distance by those to the next few people. A stranger is about as far
            from one as from another, and a known person is not.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, at_unit_length, batches
from pca_core.images.resize import shrink, size_within
from pca_core.recognition.weights import in_parts

K = 400
PIXELS = 30 * 24  # of a shrunk picture, or half as many in colour. One of them is a slight shift.
SHIFTS = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))
RIDGE = 0.3  # of the mean variance: directions in which nobody varied by chance are not blown up
RIVALS = 4
LONE_PHOTO = 1.2  # times the distance, for people of whom nothing shows how they vary
FOLDS = 4
MOST_SAMPLED = 600
STRANGERS_ACCEPTED = 0.08


@dataclass(frozen=True, eq=False)
class Gallery:
    """Enrolled photos, with their copies."""

    mean: Floats  # (d,), of shrunk pictures
    axes: Floats  # (d, k)
    weights: Floats  # (photos, copies, k)
    people: Array  # (photos,), numbered from 0
    by_ratio: bool = False

    def apart(self, images: Array) -> Floats:
        """(n, photos): 1 - cos of the angle with the nearest copy of each enrolled photo."""
        return self._apart((_small(images).reshape(len(images), -1) - self.mean) @ self.axes)

    def deciding(self, apart: Floats) -> Floats:
        """The same table, in the distance on which the threshold is set."""
        if not self.by_ratio:
            return apart
        counts = np.bincount(self.people)
        order = np.argsort(self.people, kind="stable")
        starts = np.cumsum(counts) - counts
        by_person = np.sort(np.minimum.reduceat(apart[:, order], starts, axis=1), axis=1)
        rivals = by_person[:, 1 : 1 + RIVALS].mean(axis=1, keepdims=True)
        caution = np.where(counts[self.people] == 1, LONE_PHOTO, 1)
        return caution * apart / np.maximum(rivals, 1e-12)

    def whitened(self, teachers: Array | slice = slice(None)) -> "Gallery":
        """So that the photos of each person among `teachers` vary alike in every direction."""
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
        return replace(self, weights=np.vstack([self.weights, weights]), people=people)

    def without(self, photos: Sequence[int]) -> "Gallery":
        others = _others(len(self.people), photos)
        people = np.unique(self.people[others], return_inverse=True)[1]
        return replace(self, weights=self.weights[others], people=people)

    def as_strangers(self, photos: Array) -> Floats:
        """The deciding distance of each of these photos, if its person had not been enrolled."""
        apart = self._apart(self.weights[photos, 0])
        apart[self.people[photos, None] == self.people] = np.inf
        return self.deciding(apart).min(axis=1)

    def _apart(self, probes: Floats) -> Floats:
        photos, copies, k = self.weights.shape
        enrolled = at_unit_length(self.weights).reshape(-1, k)
        cosines = [
            (rows @ enrolled.T).reshape(-1, photos, copies).max(axis=2)
            for rows in in_parts(at_unit_length(probes).astype(np.float32), photos * copies)
        ]
        return np.maximum(1 - np.vstack(cosines, dtype=float), 0)


def with_copies(images: Array, subjects: Array, k: int) -> Gallery:
    """The first step. Its eigenfaces are those of the copies."""
    small = _small(images)
    copies = _copies(small[_sample(len(small))])
    rows = copies.reshape(-1, 1, d := copies.shape[2])
    # A few photos' eigenfaces would lose what is new in a stranger, so then pixels are the weights.
    axes = pca.fit(rows).eigenfaces[:k, 0].T.copy() if len(rows) > d else np.eye(d)
    mean = rows.mean(axis=(0, 1))
    weights = np.vstack([_times(_copies(batch) - mean, axes) for batch in batches(small)])
    return Gallery(mean, axes, weights, np.unique(subjects, return_inverse=True)[1])


def steps_from(plain: Gallery, misfiled: Sequence[int] = ()) -> list[tuple[Gallery, float]]:
    """The gallery after each step, and its threshold.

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
    whole = plain.whitened(_others(len(plain.people), misfiled))
    galleries = plain, whole, replace(whole, by_ratio=True)
    limits = np.quantile(strangers, STRANGERS_ACCEPTED, axis=1).tolist()
    return list(zip(galleries, limits, strict=True))


def _times(copies: Floats, matrix: Floats) -> Array:
    """Single precision is plenty for an angle, and ten copies of each photo take room."""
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
    """(n, 10, d). The first of each is the picture itself."""
    (h, w) = small.shape[1:3]
    edges = [(0, 0), (1, 1), (1, 1), (0, 0)][: small.ndim]
    padded = np.pad(small, edges, "edge")
    shifted = [padded[:, 1 + y : 1 + y + h, 1 + x : 1 + x + w] for y, x in SHIFTS]
    copies = np.stack([*shifted, *(each[:, :, ::-1] for each in shifted)], axis=1)
    return copies.reshape(*copies.shape[:2], -1)
