"""Find images that are copies of one another, so that no split separates them."""

import hashlib

import numpy as np

from pca_core.arrays import Array, batches, read_only
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink, size_within
from pca_core.runtime.cache import shared

COMPARED_PIXELS = 32 * 32
# The difference between two images, as a share of their contrast. Saving a face again as a JPEG
# makes it 0.004 to 0.02. Two photos of one sitting in Yale differ by 0.04 or more.
SAME_PHOTO = 0.03
MOST_COMPARED = 4000  # in a larger set, only exact copies are found


def twins_among(images: Array) -> Array:
    """Return for each image the index of the first that shows the same photo, or its mirror."""
    first: dict[bytes, int] = {}
    digests = (
        min(hashlib.sha256(view.tobytes()).digest() for view in (image, image[:, ::-1]))
        for image in images
    )
    twins = np.array([first.setdefault(digest, i) for i, digest in enumerate(digests)])
    if len(images) <= MOST_COMPARED:
        twins = np.minimum(twins, _first_alike(images))
        for image, earlier in enumerate(twins):  # a copy of a copy belongs to the original
            twins[image] = twins[earlier]
    return twins


def _first_alike(images: Array) -> Array:
    """Return for each image the index of the first that differs from it by compression alone."""
    size = size_within(images.shape[1:], COMPARED_PIXELS)
    small = np.concatenate([shrink(batch, size) for batch in batches(images)], dtype=float)
    rows = small.reshape(len(small), -1)
    mirrored = small[:, :, ::-1].reshape(rows.shape)
    squares = np.square(rows).sum(axis=1)
    allowed = SAME_PHOTO**2 * rows.shape[1] * rows.var(axis=1)
    first = np.arange(len(rows))
    for some in np.array_split(first.copy(), 1 + len(rows) // 256):
        earlier = slice(some[-1] + 1)
        dots = np.maximum(rows[some] @ rows[earlier].T, mirrored[some] @ rows[earlier].T)
        alike = squares[some, None] + squares[earlier] - 2 * dots < allowed[some, None]
        alike[np.arange(len(some)), some] = True
        first[some] = alike.argmax(axis=1)
    return first


@shared.remember
def twins_in(dataset: Dataset) -> Array:
    """Find the copies in a set, including those that were derived from an image on purpose."""
    return read_only(twins_among(dataset.images)[dataset.origins])


def misfiled_among(twins: Array, subjects: Array) -> Array:
    """Return a mask, (n,), of the images that are in the set under more than one name."""
    people = np.unique(subjects, return_inverse=True)[1]
    return np.isin(twins, twins[people != people[twins]])
