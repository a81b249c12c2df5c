"""Nearest-neighbour recognition under different methods, for every k from one fit."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, at_unit_length, batches
from pca_core.errors import InputError
from pca_core.recognition.splits import Split
from pca_core.recognition.weights import in_parts

MOST_K = 100
DROPPED = 3
FISHER_SHARE = 0.8


@dataclass(frozen=True)
class Method:
    cosine: bool = False
    whiten: bool = False
    drop: bool = False  # the first three components, which are mostly light
    fisher: bool = False


@dataclass(frozen=True, eq=False)
class Trial:
    """The weights of both sides of a split. Nothing below needs the images again."""

    enrolled: Floats  # (enrolled, components)
    tested: Floats
    spreads: Floats  # (components,)
    enrolled_subjects: Array
    tested_subjects: Array

    def most_k(self, method: Method) -> int:
        most = min(MOST_K, len(self.spreads) - DROPPED * method.drop)
        if not method.fisher:
            return most
        # With k near photos - people, there is a direction in which no enrolled person varies, by
        # chance alone. Fisher's ratio trusts it completely, and new photos then fail.
        distinct = np.unique(self.enrolled.round(4), axis=0, return_index=True)[1]
        spare = len(distinct) - len(np.unique(self.enrolled_subjects))
        return min(most, max(1, int(FISHER_SHARE * spare)))

    def nearest(self, method: Method, k: int) -> Array:
        """For each tested photo, the place of the nearest enrolled one."""
        used = slice(DROPPED * method.drop, DROPPED * method.drop + k)
        enrolled, tested = self.enrolled[:, used], self.tested[:, used]
        if method.whiten or method.fisher:
            enrolled, tested = enrolled / self.spreads[used], tested / self.spreads[used]
        if method.fisher:
            centre = enrolled.mean(axis=0)
            axes = fisher_axes(enrolled, self.enrolled_subjects)
            enrolled, tested = (enrolled - centre) @ axes, (tested - centre) @ axes
        return nearest(enrolled, tested, method.cosine)

    def accuracy(self, nearest: Array) -> float:
        return float(np.mean(self.enrolled_subjects[nearest] == self.tested_subjects))

    def curve(self, method: Method) -> Floats:
        """The share named correctly, for k = 1 to `most_k`."""
        if self.most_k(method) < 1:
            raise InputError(
                f"The enrolled photos have only {len(self.spreads)} components, so the first "
                f"{DROPPED} cannot be dropped."
            )
        ks = range(1, self.most_k(method) + 1)
        return np.array([self.accuracy(self.nearest(method, k)) for k in ks])


def trial(images: Array, subjects: Array, split: Split, model: pca.Model | None = None) -> Trial:
    """The basis is fitted on the enrolled photos, unless a `model` is given."""
    if not split.tested.any():
        raise InputError(
            "Nobody in this set has a second, different photo, so there is nothing to test on."
        )
    model = model or pca.fit(images[split.enrolled])
    k = min(MOST_K + DROPPED, model.rank)
    enrolled, tested = (
        np.vstack([model.project(batch, k) for batch in batches(images[side])])
        for side in (split.enrolled, split.tested)
    )
    return Trial(
        enrolled,
        tested,
        np.sqrt(model.variances[:k]),
        subjects[split.enrolled],
        subjects[split.tested],
    )


def nearest(enrolled: Floats, tested: Floats, cosine: bool = False) -> Array:
    return _best(at_unit_length(enrolled) if cosine else enrolled, tested, cosine)[0]


def nearest_in_pixels(images: Array, split: Split) -> Array:
    rows = images.reshape(len(images), -1)
    parts = batches(rows[split.enrolled])
    found = []
    starts = np.cumsum([0, *map(len, parts)])
    for tested in (batch.astype(np.float64) for batch in batches(rows[split.tested])):
        places, scores = zip(*(_best(p.astype(np.float64), tested) for p in parts), strict=True)
        part = np.argmax(scores, axis=0)
        found.append(starts[part] + np.array(places)[part, np.arange(len(tested))])
    return np.concatenate(found)


def _best(enrolled: Floats, tested: Floats, cosine: bool = False) -> tuple[Array, Floats]:
    """For each tested row, the place of the nearest enrolled one, and a score for how near."""
    # |t - e|^2 = |t|^2 - 2 t.e + |e|^2, and the first term is the same for every e.
    offsets = 0 if cosine else np.square(enrolled).sum(axis=1) / 2
    places, scores = [], []
    for rows in in_parts(tested, len(enrolled)):
        table = rows @ enrolled.T
        table -= offsets
        places.append(table.argmax(axis=1))
        scores.append(table[np.arange(len(rows)), places[-1]])
    return np.concatenate(places), np.concatenate(scores)


def fisher_axes(weights: Floats, subjects: Array) -> Floats:
    """(k, up to people - 1): the directions in which people differ most, and a person least."""
    from scipy.linalg import eigh

    people, whose, counts = np.unique(subjects, return_inverse=True, return_counts=True)
    if counts.max() < 2:
        raise InputError("Fisherfaces need at least two enrolled photos of somebody.")
    means = np.zeros((len(people), weights.shape[1]))
    np.add.at(means, whose, weights / counts[whose, None])
    within = weights - means[whose]
    between = means[whose] - weights.mean(axis=0)
    # Past k = photos - people, nobody varies in some direction. The ridge keeps that finite.
    ridge = 1e-9 * len(weights) * np.eye(weights.shape[1])
    axes = eigh(between.T @ between, within.T @ within + ridge)[1]
    return axes[:, ::-1][:, : max(1, len(people) - 1)]
