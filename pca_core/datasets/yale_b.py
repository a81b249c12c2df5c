"""Load the cropped Extended Yale B: 38 people under up to 64 flashes."""

import math
import re

import numpy as np

from pca_core.datasets.published import File, Published, stack_photos
from pca_core.images.archives import Member
from pca_core.images.dataset import Dataset

COUNT = 2414
SIZE = (192, 168)
PHOTO_NAME = re.compile(r"yaleB(\d\d)_P00A([+-]\d{3})E([+-]\d\d)\.pgm", re.IGNORECASE)
FRONT_DEGREES = 25


def lighting(azimuth: int, elevation: int) -> str:
    """Name where the flash mostly is, as the viewer sees it. A positive azimuth is to the left."""
    across, up = math.radians(azimuth), math.radians(elevation)
    if math.cos(across) * math.cos(up) > math.cos(math.radians(FRONT_DEGREES - 0.5)):
        return "front"
    if abs(math.sin(up)) > abs(math.sin(across) * math.cos(up)):
        return "above" if elevation > 0 else "below"
    return "left" if azimuth > 0 else "right"


def _parse(members: list[Member]) -> Dataset:
    photos = {
        match.groups(): member
        for member in members
        if (match := PHOTO_NAME.fullmatch(member.name.name))
    }
    order, images = stack_photos(photos, COUNT, SIZE)
    subjects, azimuths, elevations = np.array(order).astype(int).T
    labels = {
        "subject": subjects,
        "lighting": np.array(list(map(lighting, azimuths, elevations))),
        "azimuth": azimuths,
        "elevation": elevations,
    }
    return Dataset("yale-b", images, labels)


PUBLISHED = Published(
    "Extended Yale B",
    (
        File(
            "CroppedYale.zip",
            (
                "https://web.archive.org/web/20220127084451id_/"
                "http://vision.ucsd.edu/extyaleb/CroppedYaleBZip/CroppedYale.zip",
            ),
            "sha256:8bbabf3836d077d60626c9ee3c54c2d2851a8d2c15c8b7e13b9bc162e86ea573",
            other_names=("CroppedYale",),
        ),
    ),
    _parse,
    "bfa23584d09de1e373a90ded680347f090ca303d19b7391c9981c11d33142ee6",
)
