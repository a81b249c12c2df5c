"""Load the photo that stands in for a visitor's. Its person is in no built-in set."""

from dataclasses import dataclass

from pca_core.arrays import Pixels, read_only
from pca_core.faces.finder import find_faces
from pca_core.images.photos import load_photo
from pca_core.images.placement import Placement
from pca_core.runtime.cache import shared
from pca_core.runtime.paths import ASSETS

FILE = ASSETS / "sample" / "portrait.jpg"
ABOUT = "The sample is Grace Hopper (US Navy photo, public domain)."


@dataclass(frozen=True, eq=False)
class SamplePhoto:
    photo: Pixels
    faces: list[Placement]


@shared.remember
def sample() -> SamplePhoto:
    photo = read_only(load_photo(FILE, colour=True))
    return SamplePhoto(photo, find_faces(photo, most=1))
