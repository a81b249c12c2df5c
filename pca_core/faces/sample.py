"""A stand-in for a visitor: one of the bundled people, and any set without them."""

from dataclasses import dataclass

from pca_core.arrays import Pixels, read_only
from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.faces.finder import find_faces
from pca_core.faces.scene import paste
from pca_core.images.dataset import Dataset
from pca_core.images.placement import Placement
from pca_core.runtime.cache import shared

SCENE = (420, 360)
PERSON, ORL_PHOTO = 10, 94  # looking at the camera


@dataclass(frozen=True, eq=False)
class Sample:
    photo: Pixels  # simulated: the portrait, off centre and tilted, on a plain wall
    faces: list[Placement]


@shared.remember
def sample() -> Sample:
    photo = paste(cached_dataset("orl").images[ORL_PHOTO], Placement(200, 195, 246, 12), SCENE)
    return Sample(read_only(photo), find_faces(photo))


def without_sample(dataset: Dataset) -> Dataset:
    """A built-in set less every photo of the sample's person, mirror images included."""
    has_them = not dataset.private and BUILT_IN[dataset.name].shows_orl_people
    return _without_person(dataset) if has_them else dataset


@shared.remember
def _without_person(dataset: Dataset) -> Dataset:
    return dataset.subset(dataset.labels["subject"] != PERSON)
