"""Tell whether a picture is a face, by its distance from the span of some eigenfaces.

On raw pixels that test fails, because flat and smoothly shaded patches are rebuilt better than
any face. So brightness and contrast are first evened out, place by place.

1. Each picture is shrunk, evened out and scaled to unit length.
2. Eigenfaces are fitted to the enrolled photos in that form. The distance from face space is the
   length of the residual. A blank picture counts as UNRELATED.
3. Cross-validation over people shows how far a new face usually lies. The threshold is at least
   their mean distance plus MARGIN standard deviations.
4. A set from one studio says little about other photos. So the threshold is raised, if need be,
   until CLUTTER_ACCEPTED of some random patterns would pass.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, batches
from pca_core.errors import InputError
from pca_core.images.evening import evened

COMPONENTS = 40  # or a third of the pixels, if that is less
FOLDS = 5
MOST_PHOTOS = 2000
MARGIN = 2.5  # standard deviations; steadier than a percentile, which one odd person decides
CLUTTER = 600  # random patterns
CLUTTER_ACCEPTED = 0.02
UNRELATED = np.sqrt(2)  # the distance between two unit vectors at right angles


@dataclass(frozen=True, eq=False)
class FaceSpace:
    mean: Floats  # (d,)
    axes: Floats  # (k, d)
    threshold: float = 1.0

    def distance(self, images: Array) -> Floats:
        """Return the distance from face space, (n,), for pictures of the enrolled size."""
        return np.concatenate([self._residual(evened(batch)) for batch in batches(images)])

    def _residual(self, patterns: Floats) -> Floats:
        centred = patterns.reshape(len(patterns), -1) - self.mean
        distances = np.linalg.norm(centred - centred @ self.axes.T @ self.axes, axis=1)
        return np.where(patterns.any(axis=(1, 2)), distances, UNRELATED)


def calibrate(images: Array, groups: Array) -> FaceSpace:
    """Fit a face space, with a threshold that accepts new faces.

    The threshold comes from cross-validation, which keeps each of `groups` in one fold. All the
    images may be from one studio, and faces from elsewhere would then be rejected. So the
    threshold is also raised as far as it can be while it rejects most random patterns.
    """
    used = np.sort(np.random.default_rng(0).permutation(len(images))[:MOST_PHOTOS])
    patterns = evened(images[used])
    folds = np.unique(groups[used], return_inverse=True)[1] % FOLDS
    whole = _span(patterns)
    unseen: list[float] = []
    for fold in np.unique(folds):
        with suppress(InputError):  # too few are left to fit
            unseen.extend(_span(patterns[folds != fold])._residual(patterns[folds == fold]))
    limits = [np.quantile(whole.distance(_clutter(patterns.shape[1:])), CLUTTER_ACCEPTED)]
    if unseen:
        limits.append(np.mean(unseen) + MARGIN * np.std(unseen))
    return FaceSpace(whole.mean, whole.axes, float(max(limits)))


def _clutter(size: tuple[int, ...]) -> Floats:
    """Return random patterns (1 / f² noise), which come nearer to face space than most things."""
    frequencies = np.hypot(np.fft.fftfreq(size[0])[:, None], np.fft.fftfreq(size[1]))
    frequencies[0, 0] = 1
    noise = np.random.default_rng(0).normal(size=(CLUTTER, *size))
    return np.fft.ifft2(np.fft.fft2(noise) / frequencies**2).real


def _span(patterns: Floats) -> FaceSpace:
    model = pca.fit(patterns)
    axes = model.eigenfaces[: min(COMPONENTS, max(1, model.mean.size // 3))]
    return FaceSpace(model.mean.ravel(), axes.reshape(len(axes), -1).copy())
