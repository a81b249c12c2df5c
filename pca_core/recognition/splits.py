"""Which photos a recogniser may learn from. Each function returns masks of shape (n,)."""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array
from pca_core.datasets.twins import twins_in
from pca_core.errors import InputError
from pca_core.images.dataset import Dataset

TESTED_SHARE = 0.25
MOST_PAIRS = 10_000_000
FEWEST_TESTED = 200
FRONT_LIGHTS = ("front", "centre", "ambient")
# Degrees between flash and camera: two of the groups of Georghiades and others (2001).
ENROLLED_ANGLE = 12
TESTED_ANGLES = (25, 50)


@dataclass(frozen=True, eq=False)
class Split:
    enrolled: Array
    tested: Array
    is_thinned: bool = False

    def thinned(self) -> "Split":
        """With only a random sample tested, if there would be too many pairs to compare."""
        most = max(FEWEST_TESTED, MOST_PAIRS // max(1, self.enrolled.sum()))
        sample = np.random.default_rng(0).permutation(np.flatnonzero(self.tested))[:most]
        tested = np.isin(np.arange(len(self.tested)), sample)
        return Split(self.enrolled, tested, bool(self.tested.sum() > most))


def subjects_of(dataset: Dataset) -> Array:
    if "subject" not in dataset.labels:
        raise InputError(
            "This set does not say who is in each image. Choose a set of people, or bring one "
            "with a folder for each person."
        )
    if len(np.unique(dataset.labels["subject"])) < 2:
        raise InputError("This set shows one person, and telling people apart needs at least 2.")
    return dataset.labels["subject"]


def by_photo(dataset: Dataset, seed: int | None = None) -> Split:
    """The first half of each person's photos is enrolled, or with a seed, a random half."""
    chosen: list[int] = []
    for photos in _photos_of_each(dataset):
        order = (
            photos if seed is None else np.random.default_rng([seed, photos[0]]).permutation(photos)
        )
        chosen.extend(order[: (len(photos) + 1) // 2])
    return _with_twins(dataset, np.array(chosen))


def at_random(dataset: Dataset, seed: int) -> Split:
    """A quarter of each person's photos is tested. A person's only photo is always enrolled."""
    from sklearn.model_selection import train_test_split

    several = [photos for photos in _photos_of_each(dataset) if len(photos) > 1]
    if not several:
        return by_photo(dataset)
    photos = np.sort(np.concatenate(several))
    count = max(len(several), round(TESTED_SHARE * len(photos)))
    stratify = subjects_of(dataset)[photos]
    tested = train_test_split(photos, test_size=count, stratify=stratify, random_state=seed)[1]
    return _with_twins(dataset, np.setdiff1d(twins_in(dataset), tested))


def by_lighting(dataset: Dataset) -> Split:
    """Light from the front is enrolled, and light from elsewhere is tested."""
    if has_angles(dataset):
        across, up = (np.radians(dataset.labels[name]) for name in ("azimuth", "elevation"))
        angles = np.degrees(np.arccos(np.cos(across) * np.cos(up))).round(6)
        tested = (angles > TESTED_ANGLES[0]) & (angles <= TESTED_ANGLES[1])
        return Split(angles <= ENROLLED_ANGLE, tested)
    front = np.isin(dataset.labels["lighting"], FRONT_LIGHTS)
    return _with_twins(dataset, twins_in(dataset)[front])


def has_angles(dataset: Dataset) -> bool:
    labels = (dataset.labels.get(name, np.array("")) for name in ("azimuth", "elevation"))
    return all(values.dtype.kind in "iuf" for values in labels)


def has_lighting(dataset: Dataset) -> bool:
    front = np.isin(dataset.labels.get("lighting", []), FRONT_LIGHTS)
    return bool(front.any() and not front.all())


def _photos_of_each(dataset: Dataset) -> list[Array]:
    """Each person's photos, without their twins."""
    subjects = subjects_of(dataset)
    originals = np.unique(twins_in(dataset))
    return [originals[subjects[originals] == person] for person in np.unique(subjects[originals])]


def _with_twins(dataset: Dataset, originals: Array) -> Split:
    enrolled = np.isin(twins_in(dataset), originals)
    return Split(enrolled, ~enrolled)
