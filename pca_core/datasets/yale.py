"""Load the Yale Face Database: 15 people under 11 conditions."""

import re

import numpy as np

from pca_core.datasets.published import File, Published, stack_photos
from pca_core.images.archives import Member
from pca_core.images.dataset import Dataset

COUNT = 165
SIZE = (243, 320)
RANK = 155  # nine photos are repeats, and centring costs one more
PHOTO_NAME = re.compile(r"subject(\d\d)(?:\.(?!gif$)([a-z]+))?(?:\.gif)?", re.IGNORECASE)
# Left and right are the viewer's. The other conditions were taken without the extra lamp.
LIGHTING = {"leftlight": "left", "rightlight": "right", "centerlight": "centre"}


def _parse(members: list[Member]) -> Dataset:
    # In the zip, subject01.gif is the photo under the centre light, and another comes twice.
    photos: dict[tuple[str, ...], Member] = {
        (match[1], (match[2] or "centerlight").lower()): member
        for member in members
        if (match := PHOTO_NAME.fullmatch(member.name.name))
    }
    order, images = stack_photos(photos, COUNT, SIZE)
    labels = {
        "subject": np.array([int(subject) for subject, _ in order]),
        "lighting": np.array([LIGHTING.get(condition, "ambient") for _, condition in order]),
        "condition": np.array([condition for _, condition in order]),
    }
    return Dataset("yale", images, labels)


PUBLISHED = Published(
    "the Yale Face Database",
    (
        File(
            "yalefaces.tar.gz",
            (
                "https://vismod.media.mit.edu/vismod/classes/mas622-00/datasets/YALE/"
                "yalefaces.tar.gz",
                "http://vision.ucsd.edu/datasets/yale_face_dataset_original/yalefaces.zip",
            ),
            known_hash=None,
            other_names=("yalefaces.zip", "yalefaces.tar", "yalefaces"),
        ),
    ),
    _parse,
    "12c22b116b46688b9fa15e4857bde5ec5d987b1b70839e5a162aaff88b3e0b69",
    by_hand=" or Kaggle’s olgabelitskaya/yale-face-database",
)
