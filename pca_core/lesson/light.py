"""Run the experiments on light: one face under many lamps, and skipping eigenfaces."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, Pixels, read_only, to_pixels
from pca_core.datasets import cached_dataset
from pca_core.datasets.reduced import reduced
from pca_core.datasets.relit import shading
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink_one
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights

WIDEST_ANGLE = 50  # degrees from the camera. Beyond that, most of a face lies in shadow.
SIMULATED_STEP = 15  # degrees between two lamps
SIMULATED_PHOTO = 94  # of ORL: it looks at the camera
SIMULATED_SIZE = (73, 60)
YALE_PERSON = 1
YALE_HEIGHT = 64
LAST_WEIGHT = 50
MOST_SKIPPED = 10


@dataclass(frozen=True, eq=False)
class UnderLamps:
    """This holds pictures of one face that does not move, and a PCA of those pictures alone."""

    images: Pixels
    lamps: Floats  # (n, 2): degrees to the viewer's right, and upward
    model: pca.Model


@shared.remember
def under_real_lamps() -> UnderLamps:
    """Return one person of Extended Yale B."""
    faces = reduced("yale-b", YALE_HEIGHT)
    lamps = np.column_stack([-faces.labels["azimuth"], faces.labels["elevation"]]).astype(float)
    chosen = (faces.labels["subject"] == YALE_PERSON) & _is_near_the_camera(lamps)
    images = read_only(faces.images[chosen])
    return UnderLamps(images, lamps[chosen], pca.fit(images))


@shared.remember
def under_simulated_lamps() -> UnderLamps:
    """Return one ORL photo, shaded as `orl-relit` is."""
    photo = shrink_one(cached_dataset("orl").images[SIMULATED_PHOTO], SIMULATED_SIZE)
    angles = SIMULATED_STEP * np.arange(-3.0, 4.0)
    lamps = np.array(list(product(angles, angles)))
    lamps = lamps[_is_near_the_camera(lamps)]
    images = to_pixels(np.array([photo * shading(_toward(lamp), SIMULATED_SIZE) for lamp in lamps]))
    return UnderLamps(read_only(images), lamps, pca.fit(images))


def _is_near_the_camera(lamps: Floats) -> Array:
    return np.cos(np.radians(lamps)).prod(axis=1) >= np.cos(np.radians(WIDEST_ANGLE + 0.5))


def _toward(lamp: Floats) -> tuple[float, float, float]:
    right, up = np.radians(lamp)
    return np.sin(right) * np.cos(up), -np.sin(up), np.cos(right) * np.cos(up)


def with_lighting(dataset: Dataset) -> Dataset:
    """Return the set if it says who is in each photo and how it is lit, and else `orl-relit`."""
    counts = (len(np.unique(dataset.labels.get(name, []))) for name in ("subject", "lighting"))
    is_labelled = all(1 < count < len(dataset.originals) for count in counts)
    return dataset if is_labelled else cached_dataset("orl-relit")


@shared.remember
def recognised_without_the_first(dataset: Dataset) -> Floats:
    """Return the share of photos whose nearest neighbour shows the same person.

    Entry i is for the Euclidean distance between weights i + 1 to LAST_WEIGHT.
    """
    from scipy.spatial.distance import cdist

    subjects = dataset.labels["subject"]
    shares = []
    for skipped in range(MOST_SKIPPED + 1):
        weights = all_weights(dataset)[:, skipped:LAST_WEIGHT]
        distances = cdist(weights, weights)
        np.fill_diagonal(distances, np.inf)
        shares.append(np.mean(subjects[distances.argmin(axis=1)] == subjects))
    return read_only(np.array(shares))
