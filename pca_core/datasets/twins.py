"""Images that repeat one another, which must stay on one side of every split."""

import hashlib

import numpy as np

from pca_core.arrays import Array, read_only
from pca_core.images.dataset import Dataset
from pca_core.runtime.cache import shared


def twins_among(images: Array) -> Array:
    """For each image, the index of the first that equals it or its mirror image."""
    first: dict[bytes, int] = {}
    digests = (
        min(hashlib.sha256(view.tobytes()).digest() for view in (image, image[:, ::-1]))
        for image in images
    )
    return np.array([first.setdefault(digest, i) for i, digest in enumerate(digests)])


@shared.remember
def twins_in(dataset: Dataset) -> Array:
    """Derived copies count too."""
    return read_only(twins_among(dataset.images)[dataset.origins])


def misfiled_among(twins: Array, subjects: Array) -> Array:
    """(n,), true for each image that is there under more than one name."""
    people = np.unique(subjects, return_inverse=True)[1]
    return np.isin(twins, twins[people != people[twins]])
