"""Score nearest-neighbour recognition under different methods, for every k from one fit."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, batches
from pca_core.errors import InputError
from pca_core.images.resize import shrink, size_within
from pca_core.recognition.matching import Matcher, Method, matcher_for, most_for_fisherfaces
from pca_core.recognition.splits import Split

MOST_K = 100
MOST_SKIPPED = 50
SHOWN_PIXELS = 64 * 52


@dataclass(frozen=True, eq=False)
class Trial:
    """A trial holds the weights of both sides of a split. Nothing below needs the images again."""

    enrolled: Floats  # (enrolled, components)
    tested: Floats
    spreads: Floats  # (components,)
    enrolled_subjects: Array
    tested_subjects: Array
    eigenfaces: Array  # (components, h, w), shrunk for display

    def most_k(self, method: Method) -> int:
        most = max(1, min(MOST_K, len(self.spreads) - method.skip))
        if not method.fisher:
            return most
        return min(most, most_for_fisherfaces(self.enrolled, self.enrolled_subjects))

    def matcher(self, method: Method, k: int) -> Matcher:
        return matcher_for(self.enrolled, self.spreads, self.enrolled_subjects, method, k)

    def accuracy(self, method: Method, k: int) -> float:
        """Return the share of the test photos that get the right name."""
        return float(np.mean(self.matcher(method, k).names(self.tested) == self.tested_subjects))

    def curve(self, method: Method) -> Floats:
        """Return the accuracy for k = 1 to `most_k`."""
        return np.array([self.accuracy(method, k) for k in range(1, self.most_k(method) + 1)])

    def fisherfaces(self, method: Method, k: int) -> Floats:
        """Return the Fisherfaces as pictures. Each is a mix of the k eigenfaces."""
        axes = self.matcher(method, k).axes
        return np.tensordot(axes.T, self.eigenfaces[method.skip : method.skip + len(axes)], 1)


def trial(images: Array, subjects: Array, split: Split, model: pca.Model | None = None) -> Trial:
    """Return the trial for a split. It is fitted on the training set, unless a model is given."""
    if not split.tested.any():
        raise InputError(
            "Nobody in this set has a second, different photo, so there is nothing to test on."
        )
    model = model or pca.fit(images[split.enrolled])
    k = min(MOST_K + MOST_SKIPPED, model.rank)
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
        shrink(model.eigenfaces[:k], size_within(images.shape[1:], SHOWN_PIXELS)).astype(
            np.float32
        ),
    )


def pixel_accuracy(images: Array, subjects: Array, split: Split) -> float:
    """Return the accuracy of the nearest neighbour in raw pixels, which is the baseline."""
    rows = images.reshape(len(images), -1)
    parts = batches(rows[split.enrolled])
    starts = np.cumsum([0, *map(len, parts)])
    nearest = []
    for batch in batches(rows[split.tested]):
        places, gaps = zip(*(_nearest_row(batch, part) for part in parts), strict=True)
        best = np.argmin(gaps, axis=0)
        nearest.append(starts[best] + np.array(places)[best, np.arange(len(batch))])
    names = subjects[split.enrolled][np.concatenate(nearest)]
    return float(np.mean(names == subjects[split.tested]))


def _nearest_row(tested: Array, enrolled: Array) -> tuple[Array, Floats]:
    """Return the place of each tested row's nearest enrolled one, and a measure of the gap."""
    # |t - e|^2 = |t|^2 - 2 t.e + |e|^2, and the first term is the same for every e.
    rows = enrolled.astype(np.float64)
    gaps = tested.astype(np.float64) @ (-2 * rows.T)
    gaps += np.square(rows).sum(axis=1)
    return gaps.argmin(axis=1), gaps.min(axis=1)
