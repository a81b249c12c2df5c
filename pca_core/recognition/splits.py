"""Split a set's photos into a training set and a test set."""

import re
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array
from pca_core.datasets.twins import twins_in
from pca_core.errors import InputError
from pca_core.images.dataset import UNNAMED, Dataset

TESTED_SHARE = 0.25
MOST_PAIRS = 10_000_000
FEWEST_TESTED = 200
FRONT_LIGHTS = ("front", "centre", "ambient")
# Degrees between flash and camera: two of the groups of Georghiades and others (2001).
ENROLLED_ANGLE = 12
TESTED_ANGLES = (25, 50)
ANGLE = "angle"
BAND_ENDS = (12, 25, 50, 77)  # of all their groups
BANDS = ("0–12°", "12–25°", "25–50°", "50–77°", "over 77°")
MOST_VALUES = 100  # of a label that a set is split by
USUAL_TRAINING = re.compile(r"train|neutral|normal|front|0–12", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Split:
    enrolled: Array  # (n,), true for the training set
    tested: Array
    is_thinned: bool = False

    def thinned(self) -> "Split":
        """Return it with only a random sample tested, if there would be too many pairs."""
        most = max(FEWEST_TESTED, MOST_PAIRS // max(1, self.enrolled.sum()))
        sample = np.random.default_rng(0).permutation(np.flatnonzero(self.tested))[:most]
        tested = np.isin(np.arange(len(self.tested)), sample)
        return Split(self.enrolled, tested, bool(self.tested.sum() > most))


@dataclass(frozen=True)
class SplitRule:
    """A rule is "photo", "random" or "lighting", or a label with values to train and test on."""

    by: str = "photo"
    train: str | None = None
    test: str | None = None  # None for all other values

    def of(self, dataset: Dataset, seed: int = 0) -> Split:
        if self.train is not None:
            return by_label(dataset, self.by, self.train, self.test).thinned()
        if self.by == "random":
            return at_random(dataset, seed).thinned()
        if self.by == "lighting" and has_lighting(dataset):
            return by_lighting(dataset).thinned()
        if self.by == "photo":
            return by_photo(dataset).thinned()
        raise InputError(
            f"by is {self.by!r}. Give 'photo' or 'random', or the name of a label and, as train, "
            "one of its values."
        )


def train_test(
    dataset: Dataset, by: str = "photo", *, train: object = None, test: object = None, seed: int = 0
) -> tuple[Array, Array]:
    """Return which images are the training set and which the test set, as the bench splits them.

    `by` is "photo" for the first half of each person's photos, "random", "lighting", or a label.
    For a label, `train` is one of its values, and `test` another or None for all the others.
    A photo and its copies are never on both sides.

    >>> from pca_core import load_dataset
    >>> train, test = train_test(load_dataset("orl"))
    >>> int(train.sum()), int(test.sum())
    (200, 200)
    """
    values = (None if value is None else str(value) for value in (train, test))
    split = SplitRule(by, *values).of(dataset, seed)
    return split.enrolled, split.tested


def subjects_of(dataset: Dataset) -> Array:
    if "subject" not in dataset.labels:
        raise InputError(
            "This set does not say who is in each image. Choose a set of people, or bring one "
            "with a folder for each person."
        )
    if len(np.unique(dataset.labels["subject"][is_named(dataset)])) < 2:
        raise InputError("This set shows one person, and telling people apart needs at least 2.")
    return dataset.labels["subject"]


def is_named(dataset: Dataset) -> Array:
    """Return which photos have a person. The others may show anybody, so they are never used."""
    return dataset.labels["subject"].astype(str) != UNNAMED


def by_photo(dataset: Dataset, seed: int | None = None) -> Split:
    """Enrol the first half of each person's photos, or with a seed, a random half."""
    chosen: list[int] = []
    for photos in _photos_of_each(dataset):
        order = (
            photos if seed is None else np.random.default_rng([seed, photos[0]]).permutation(photos)
        )
        chosen.extend(order[: (len(photos) + 1) // 2])
    return _with_twins(dataset, np.array(chosen))


def at_random(dataset: Dataset, seed: int) -> Split:
    """Test a quarter of each person's photos. A person's only photo is always enrolled."""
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
    """Enrol the photos that are lit from the front, and test those that are lit from elsewhere."""
    if has_angles(dataset):
        angles = _angles(dataset)
        tested = (angles > TESTED_ANGLES[0]) & (angles <= TESTED_ANGLES[1])
        return Split((angles <= ENROLLED_ANGLE) & is_named(dataset), tested & is_named(dataset))
    front = np.isin(dataset.labels["lighting"], FRONT_LIGHTS)
    return _with_twins(dataset, twins_in(dataset)[front])


def by_label(dataset: Dataset, label: str, train: str, test: str | None = None) -> Split:
    """Enrol the photos with one value of a label, and test other photos of the same people."""
    subjects = subjects_of(dataset)
    values = _labels_as_text(dataset).get(label)
    if values is None or not {train, test or train} <= set(values.tolist()):
        raise InputError(f"The set has no label {label!r} with the value {(test or train)!r}.")
    twins = twins_in(dataset)
    enrolled = (values == train) & is_named(dataset)
    tested = values != train if test is None else values == test
    tested &= np.isin(subjects, subjects[enrolled]) & ~np.isin(twins, twins[enrolled])
    if not tested.any():
        raise InputError(
            "No test photo shows a person of the training set. Choose other values to train and "
            "test on."
        )
    return Split(enrolled, tested)


def label_values(dataset: Dataset) -> dict[str, list[str]]:
    """Return the labels that can split the set, with the usual value to train on first."""
    whose = np.unique(subjects_of(dataset), return_inverse=True)[1]
    found = {}
    for name, texts in _labels_as_text(dataset).items():
        values, codes = np.unique(texts, return_inverse=True)
        varies_within_a_person = len(np.unique(whose * len(values) + codes)) > whose.max() + 1
        if varies_within_a_person and len(values) <= MOST_VALUES:
            in_order = texts[np.argsort(dataset.labels.get(name, texts), kind="stable")].tolist()
            found[name] = sorted(dict.fromkeys(in_order), key=lambda v: not USUAL_TRAINING.match(v))
    return found


def has_angles(dataset: Dataset) -> bool:
    labels = (dataset.labels.get(name, np.array("")) for name in ("azimuth", "elevation"))
    return all(values.dtype.kind in "iuf" for values in labels)


def has_lighting(dataset: Dataset) -> bool:
    front = np.isin(dataset.labels.get("lighting", []), FRONT_LIGHTS)
    return bool(front.any() and not front.all())


def _angles(dataset: Dataset) -> Array:
    """Return the degrees between the flash and the camera, (n,)."""
    across, up = (np.radians(dataset.labels[name]) for name in ("azimuth", "elevation"))
    return np.degrees(np.arccos(np.cos(across) * np.cos(up))).round(6)


def _labels_as_text(dataset: Dataset) -> dict[str, Array]:
    labels = {name: v.astype(str) for name, v in dataset.labels.items() if name != "subject"}
    if has_angles(dataset):
        labels.setdefault(ANGLE, np.array(BANDS)[np.searchsorted(BAND_ENDS, _angles(dataset))])
    return labels


def _photos_of_each(dataset: Dataset) -> list[Array]:
    """Return each person's photos, without their twins."""
    subjects = subjects_of(dataset)
    originals = np.unique(twins_in(dataset))
    originals = originals[is_named(dataset)[originals]]
    return [originals[subjects[originals] == person] for person in np.unique(subjects[originals])]


def _with_twins(dataset: Dataset, originals: Array) -> Split:
    enrolled = np.isin(twins_in(dataset), originals)
    return Split(enrolled & is_named(dataset), ~enrolled & is_named(dataset))
