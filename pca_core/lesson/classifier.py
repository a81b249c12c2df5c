"""Classify digits by least squares, from k weights and an intercept.

Weights are centred and uncorrelated over the training images. So each weight's coefficients are
the same whichever other weights are used, and one solution serves every k.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from pca_core.arrays import Array, Floats, Pixels, batches
from pca_core.datasets import cached_dataset, mnist
from pca_core.images.dataset import Dataset
from pca_core.pca import Model
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

DIGITS = 10
SMALL_TRAINING = 1200  # of the 1,797 small digits; the rest are the test
KS = (*range(61), *range(70, 101, 10), 125, 150, *range(200, 701, 100))
EXAMPLES = 10


@dataclass(frozen=True, eq=False)
class Classifier:
    model: Model
    intercepts: Floats  # (10,)
    coefficients: Floats  # (rank, 10)

    @property
    def ks(self) -> list[int]:
        return [*(k for k in KS if k < self.model.rank), self.model.rank]

    def read(self, images: Pixels) -> Array:
        """Return the digit with the top score for each of `ks` and each image, (len(ks), n)."""
        answers = []
        for batch in batches(images):
            weights = self.model.project(batch)
            scores = np.tile(self.intercepts, (len(batch), 1))
            rows = []
            for start, stop in pairwise([0, *self.ks]):
                scores += weights[:, start:stop] @ self.coefficients[start:stop]
                rows.append(scores.argmax(axis=1).astype(np.uint8))
            answers.append(rows)
        return np.concatenate(answers, axis=1)

    def accuracy(self, dataset: Dataset) -> Floats:
        return (self.read(dataset.images) == dataset.labels["digit"]).mean(axis=1)


def train(dataset: Dataset) -> Classifier:
    """Train a least-squares classifier.

    The target for digit j is 1 on its images and 0 on all others.
    """
    model = cached_model(dataset)
    digits = dataset.labels["digit"]
    n = len(dataset.images)
    counts = np.bincount(digits, minlength=DIGITS)
    means = np.array([dataset.images[digits == digit].mean(axis=0) for digit in range(DIGITS)])
    # (weight . target) / (weight . weight), where the first is a sum over one digit's images.
    coefficients = (model.project(means).T * counts) / ((n - 1) * model.variances[:, None])
    return Classifier(model, counts / n, coefficients)


def parameters(k: int) -> int:
    return DIGITS * (k + 1)


@dataclass(frozen=True, eq=False)
class Accuracies:
    ks: list[int]
    counts: tuple[int, int]  # of training and test images
    training_accuracy: Floats
    test_accuracy: Floats | None
    leading: Floats  # the first eigendigits
    examples: Pixels  # one of each digit, from the test images if there are any
    readings: Array  # (len(ks), 10)


@shared.remember
def trial(name: str, with_test: bool) -> Accuracies:
    """Measure the classifier on `digits` or `mnist`.

    The basis comes from the training set alone.
    """
    training = test = cached_dataset(name)
    if name == "digits":
        first = np.arange(len(test.images)) < SMALL_TRAINING
        training = training.subset(first)
        test = test.subset(~first)
    elif with_test:
        test = mnist.TEST.load()
    classifier = train(training)
    examples = test.images[np.unique(test.labels["digit"], return_index=True)[1]]
    return Accuracies(
        classifier.ks,
        (len(training.images), len(test.images) if with_test else 0),
        classifier.accuracy(training),
        classifier.accuracy(test) if with_test else None,
        classifier.model.eigenfaces[:EXAMPLES].copy(),
        examples,
        classifier.read(examples),
    )
