"""A stand-in for a visitor: one of a set's own people, and the set without them."""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Pixels, read_only
from pca_core.cache import cached_dataset, shared
from pca_core.dataset import Dataset
from pca_core.faces.finder import find_faces
from pca_core.faces.placement import Placement
from pca_core.faces.scene import paste

SCENE = (420, 360)
ORL_PHOTO = 94  # person 10, looking at the camera


@dataclass(frozen=True, eq=False)
class Sample:
    photo: Pixels  # simulated: the portrait, off centre and tilted, on a plain wall
    faces: list[Placement]
    others: Dataset


@shared.remember
def sample(dataset: Dataset) -> Sample:
    index = ORL_PHOTO if dataset.name.startswith("orl") else 0
    # The aligned set is cropped too tightly to pass for a photo; its source is in the same order.
    portrait = (cached_dataset("orl") if dataset.name == "orl-aligned" else dataset).images[index]
    h, w = portrait.shape
    photo = paste(portrait, Placement(200, 195, min(290, 300 * w / h), 12), SCENE)
    return Sample(read_only(photo), find_faces(photo), _without(dataset, index))


def _without(dataset: Dataset, index: int) -> Dataset:
    """The set less that image, its copies and mirror images, and that person's other photos."""
    image = dataset.images[index]
    gone = np.array([(other == image).all() for other in dataset.images])
    gone |= [(other == image[:, ::-1]).all() for other in dataset.images]
    subjects = dataset.labels.get("subject")
    if subjects is not None:
        gone |= subjects == subjects[index]
    labels = {name: values[~gone] for name, values in dataset.labels.items()}
    return Dataset(dataset.name, dataset.images[~gone], labels)
