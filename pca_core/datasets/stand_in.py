"""A stand-in for a visitor: one person of a built-in set, and any set without them."""

from dataclasses import dataclass

from pca_core.arrays import Pixels, read_only
from pca_core.datasets import BUILT_IN, cached_dataset, london
from pca_core.faces.finder import find_faces
from pca_core.faces.scene import paste
from pca_core.images.dataset import Dataset
from pca_core.images.placement import Placement
from pca_core.runtime.cache import shared

SCENE = (420, 360)
PERSON = 10
ORL_PHOTO = 94  # looking at the camera


@dataclass(frozen=True, eq=False)
class StandIn:
    photo: Pixels
    faces: list[Placement]
    person: int
    about: str


def sample_for(dataset: Dataset) -> StandIn:
    return _london_sample() if _shows_london(dataset) else sample()


@shared.remember
def sample() -> StandIn:
    photo = paste(cached_dataset("orl").images[ORL_PHOTO], Placement(200, 195, 246, 12), SCENE)
    about = "A sample from AT&T’s ORL faces, in a simulated snapshot."
    return StandIn(read_only(photo), find_faces(photo), PERSON, about)


@shared.remember
def _london_sample() -> StandIn:
    one = london.SAMPLE_PHOTO.load()
    photo = one.images[0]
    person = int(one.labels["subject"][0])
    return StandIn(photo, find_faces(photo, most=1), person, "A sample from the London set.")


def without_sample(dataset: Dataset) -> Dataset:
    """A built-in set less every photo of the sample's person, copies included."""
    has_them = not dataset.private and BUILT_IN[dataset.name].shows_orl_people
    return _without_person(dataset) if has_them or _shows_london(dataset) else dataset


def _shows_london(dataset: Dataset) -> bool:
    return not dataset.private and dataset.name.startswith("london")


@shared.remember
def _without_person(dataset: Dataset) -> Dataset:
    return dataset.subset(dataset.labels["subject"] != sample_for(dataset).person)
