"""Whether a picture is a face at all: how far it lies from the span of some eigenfaces.

On raw pixels that test fails, because flat and smoothly shaded patches are rebuilt better than
any face. So brightness and contrast are first evened out, place by place. What is left is the
pattern of eyes, nose and mouth, at the same strength in every picture.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, batches
from pca_core.errors import InputError
from pca_core.images.channels import stack_as_kind
from pca_core.images.resize import shrink, size_within

PIXELS = 28 * 24
NEIGHBOURHOOD = 1 / 14  # of the height: the standard deviation of the local average
CONTRAST_FLOOR = 0.3  # of the whole picture's, so that a bare cheek is not raised to noise
COMPONENTS = 20
FOLDS = 5
MOST_PHOTOS = 2000
MARGIN = 2.5  # standard deviations; steadier than a percentile, which one odd person decides
UNRELATED = np.sqrt(2)  # the distance between two unit vectors at right angles


@dataclass(frozen=True, eq=False)
class FaceSpace:
    mean: Floats  # (d,)
    axes: Floats  # (k, d)
    threshold: float = 1.0

    def distance(self, images: Array) -> Floats:
        """(n,), for a stack of pictures of the enrolled size."""
        return np.concatenate([self._residual(evened(batch)) for batch in batches(images)])

    def _residual(self, patterns: Floats) -> Floats:
        centred = patterns.reshape(len(patterns), -1) - self.mean
        distances = np.linalg.norm(centred - centred @ self.axes.T @ self.axes, axis=1)
        return np.where(patterns.any(axis=(1, 2)), distances, UNRELATED)


def evened(images: Array) -> Floats:
    """Small grey pictures of unit length, without slow changes of light. Blank ones give 0."""
    from scipy.ndimage import gaussian_filter

    size = size_within(images.shape[1:], PIXELS)
    small = stack_as_kind(
        np.concatenate([shrink(batch, size) for batch in batches(images)]), colour=False
    )
    reach = max(1, NEIGHBOURHOOD * size[0])
    detail = small - gaussian_filter(small, reach, axes=(1, 2))
    energy = np.square(detail).mean(axis=(1, 2), keepdims=True)
    blank = energy <= 1e-20 * np.square(small).mean(axis=(1, 2), keepdims=True)
    local = gaussian_filter(np.square(detail), reach, axes=(1, 2)) + CONTRAST_FLOOR * energy
    pattern = np.where(blank, 0, detail) / np.sqrt(local + blank)
    pattern -= pattern.mean(axis=(1, 2), keepdims=True)
    return pattern / (np.linalg.norm(pattern, axis=(1, 2), keepdims=True) + blank)


def calibrate(images: Array, groups: Array) -> FaceSpace:
    """The threshold comes from faces that their face space never saw: `groups` stay out in turn."""
    used = np.sort(np.random.default_rng(0).permutation(len(images))[:MOST_PHOTOS])
    patterns = evened(images[used])
    folds = np.unique(groups[used], return_inverse=True)[1] % FOLDS
    whole = _span(patterns)
    unseen: list[float] = []
    for fold in np.unique(folds):
        with suppress(InputError):  # too few are left to fit
            unseen.extend(_span(patterns[folds != fold])._residual(patterns[folds == fold]))
    if not unseen:
        return whole
    return FaceSpace(whole.mean, whole.axes, float(np.mean(unseen) + MARGIN * np.std(unseen)))


def _span(patterns: Floats) -> FaceSpace:
    model = pca.fit(patterns)
    axes = model.eigenfaces[:COMPONENTS]
    return FaceSpace(model.mean.ravel(), axes.reshape(len(axes), -1).copy())
