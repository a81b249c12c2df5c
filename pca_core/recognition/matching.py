"""Name a photo by its nearest enrolled photos, with the textbook's settings.

`enrol`, the bench and `diagnose` all use this.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pca_core.arrays import Array, Floats, at_unit_length
from pca_core.errors import InputError
from pca_core.recognition.weights import in_parts

DISTANCES = {"euclidean": "Euclidean", "cosine": "cosine", "manhattan": "Manhattan"}
FISHER_SHARE = 0.8


@dataclass(frozen=True)
class Method:
    distance: str = "euclidean"
    skip: int = 0  # of the first eigenfaces, which often follow the light
    neighbours: int = 1
    whiten: bool = False
    fisher: bool = False


@dataclass(frozen=True, eq=False)
class Matcher:
    """A matcher holds the enrolled photos as points, in the space where a method compares them."""

    method: Method
    centre: Floats  # (k,)
    axes: Floats  # (k, m), from the k weights that are used to a point
    points: Floats  # (enrolled, m)
    subjects: Array  # (enrolled,)

    @property
    def k(self) -> int:
        return len(self.axes)

    def placed(self, weights: Floats) -> Floats:
        """Return the points, (n, m), for weights that start with the first eigenface."""
        return (weights[:, self.method.skip : self.method.skip + self.k] - self.centre) @ self.axes

    def distances(self, points: Floats) -> Floats:
        """Return the distance from each point to each enrolled photo, (n, enrolled)."""
        if self.method.distance == "manhattan":
            from scipy.spatial.distance import cdist

            return cdist(points, self.points, "cityblock")
        if self.method.distance == "cosine":
            return np.maximum(1 - at_unit_length(points) @ self._directions.T, 0)
        # |t - e|^2 = |t|^2 - 2 t.e + |e|^2, which is one product of matrices for all pairs.
        squares = points @ (-2 * self.points.T)
        squares += np.square(self.points).sum(axis=1)
        squares += np.square(points).sum(axis=1, keepdims=True)
        return np.sqrt(np.maximum(squares, 0, out=squares), out=squares)

    def nearest(self, weights: Floats) -> Array:
        """Return the place of each photo's nearest enrolled photo, (n,)."""
        return np.concatenate([table.argmin(axis=1) for table in self._tables(weights)])

    def votes(self, weights: Floats) -> Array:
        """Return how many of each photo's neighbours show each of `people`, (n, people)."""
        count = min(self.method.neighbours, len(self.points))
        votes = np.zeros((len(weights), len(self.people)), int)
        neighbours = (
            self.nearest(weights)[:, None]
            if count == 1
            else np.vstack(
                [table.argpartition(count - 1)[:, :count] for table in self._tables(weights)]
            )
        )
        np.add.at(votes, (np.arange(len(weights))[:, None], self._whose[neighbours]), 1)
        return votes

    def names(self, weights: Floats) -> Array:
        """Return the name with most votes. As in scikit-learn, a tie goes to the first in order."""
        return self.people[self.votes(weights).argmax(axis=1)]

    def ranks(self, weights: Floats, truth: Array) -> Array:
        """Return the rank of each photo's own person, from 1, among all by their distance."""
        order = np.argsort(self._whose, kind="stable")
        starts = np.searchsorted(self._whose[order], np.arange(len(self.people)))
        apart = np.vstack(
            [
                np.minimum.reduceat(table[:, order], starts, axis=1)
                for table in self._tables(weights)
            ]
        )
        own = np.where(self.people == truth[:, None], apart, np.inf).min(axis=1, keepdims=True)
        return 1 + (apart < own).sum(axis=1)

    def with_photos(self, weights: Floats, subjects: Array) -> "Matcher":
        """Return a matcher with more photos enrolled, in the same space."""
        everybody = np.array([*self.subjects, *subjects], dtype=object)
        points = np.vstack([self.points, self.placed(weights)])
        return replace(self, points=points, subjects=everybody)

    @cached_property
    def people(self) -> Array:
        return self._sorted_people[0]

    @property
    def _whose(self) -> Array:
        return self._sorted_people[1]

    @cached_property
    def _sorted_people(self) -> tuple[Array, Array]:
        # A visitor's name may stand among numbers, and then they are all sorted as text.
        is_mixed = self.subjects.dtype == object and len(set(map(type, self.subjects))) > 1
        keys = self.subjects.astype(str) if is_mixed else self.subjects
        _, first, whose = np.unique(keys, return_index=True, return_inverse=True)
        return self.subjects[first], whose

    @cached_property
    def _directions(self) -> Floats:
        return at_unit_length(self.points)

    def _tables(self, weights: Floats) -> Iterator[Floats]:
        return map(self.distances, in_parts(self.placed(weights), len(self.points)))


def matcher_for(
    weights: Floats, spreads: Floats, subjects: Array, method: Method, k: int
) -> Matcher:
    """Return a matcher for the enrolled photos' weights, which uses k of them after `skip`."""
    if method.skip >= len(spreads):
        raise InputError(
            f"The training set has only {len(spreads)} eigenfaces, so the first {method.skip} "
            "cannot be skipped. Skip fewer."
        )
    used = slice(method.skip, method.skip + k)
    scales = 1 / spreads[used] if method.whiten or method.fisher else np.ones(len(spreads[used]))
    axes = np.diag(scales)
    centre = np.zeros(len(scales))
    if method.fisher:
        centre = weights[:, used].mean(axis=0)
        axes = axes @ fisher_axes(weights[:, used] * scales, subjects)
    return Matcher(method, centre, axes, (weights[:, used] - centre) @ axes, subjects)


def most_for_fisherfaces(weights: Floats, subjects: Array) -> int:
    """Return the largest k at which Fisherfaces still work on new photos.

    With k near photos - people, there is a direction in which no enrolled person varies, by
    chance alone. Fisher's ratio trusts it completely, and new photos then fail.
    """
    spare = len(np.unique(weights.round(4), axis=0)) - len(np.unique(subjects))
    return max(1, int(FISHER_SHARE * spare))


def fisher_axes(weights: Floats, subjects: Array) -> Floats:
    """Return the directions in which people differ most, and a person least: (k, < people)."""
    from scipy.linalg import eigh

    people, whose, counts = np.unique(subjects, return_inverse=True, return_counts=True)
    if counts.max() < 2:
        raise InputError("Fisherfaces need at least two training photos of somebody.")
    means = np.zeros((len(people), weights.shape[1]))
    np.add.at(means, whose, weights / counts[whose, None])
    within = weights - means[whose]
    between = means[whose] - weights.mean(axis=0)
    # Past k = photos - people, nobody varies in some direction. The ridge keeps that finite.
    ridge = 1e-9 * len(weights) * np.eye(weights.shape[1])
    axes = eigh(between.T @ between, within.T @ within + ridge)[1]
    return axes[:, ::-1][:, : max(1, len(people) - 1)]
