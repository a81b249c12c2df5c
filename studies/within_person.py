"""These trials measure the within-person method, also for a visitor who enrols."""

import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from pca_core import Dataset, enrol, load_photo
from pca_core.arrays import Array, Floats, Pixels
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import portrait_face
from pca_core.images.tone import crop
from pca_core.recognition import splits
from pca_core.recognition.demonstration import demonstration
from pca_core.recognition.recogniser import Recogniser

# Gives the recogniser that also knows these photos, as "You".
Enrolling = Callable[[Pixels], Recogniser]


def is_named(recogniser: Recogniser, images: Pixels, names: Array | str) -> Array:
    return (recogniser.judge(images) == "known") & (recogniser.identify(images) == names)


def open_set(dataset: Dataset, draws: int = 10) -> Floats:
    """Return the shares named correctly and rejected at each step, (4, 2).

    A quarter of the people are strangers.

    Half of everybody else's photos are enrolled, at random where they are in order of lighting.
    """
    subjects = dataset.labels["subject"]
    rates = []
    first = splits.by_photo(dataset, 0 if "lighting" in dataset.labels else None).enrolled
    for seed in range(200, 200 + draws):
        people = np.random.default_rng(seed).permutation(np.unique(subjects))
        outside = np.isin(subjects, people[: len(people) // 4])
        plain = enrol(dataset.images[first & ~outside], subjects[first & ~outside])
        own = ~first & ~outside
        strangers = dataset.images[outside]
        for step in (plain, *plain.stronger()):
            named = is_named(step, dataset.images[own], subjects[own])
            rates.append([named.mean(), np.mean(step.judge(strangers) != "known")])
    return np.reshape(rates, (draws, 4, 2)).mean(axis=0)


def cropped(portraits: Iterable[Pixels], aligned: Dataset) -> Pixels:
    """Crop as `align` would, less its search for further faces, which takes most of its time."""
    found = ((photo, portrait_face(photo)) for photo in portraits)
    return np.array([crop(photo, face, frame_of(aligned)) for photo, face in found if face])


def london_photos(file: Path) -> list[Pixels]:
    with zipfile.ZipFile(file) as archive:
        names = sorted(n for n in archive.namelist() if n.endswith(".jpg") and "MACOSX" not in n)
        return [load_photo(archive.read(name)) for name in names]


def as_visitor(
    enrolling: Enrolling, crops: Pixels, subjects: Array, draws: Iterable[Array]
) -> tuple[float, float]:
    """Enrol each draw of one person's photos, and try all the other crops as probes.

    Return the share of that person's other photos that are known, and of other people's that pass.
    """
    own = list[bool]()
    others = list[bool]()
    for enrolled in draws:
        probes = np.setdiff1d(np.arange(len(crops)), enrolled)
        passes = is_named(enrolling(crops[enrolled]), crops[probes], "You")
        is_own = subjects[probes] == subjects[enrolled[0]]
        own.extend(passes[is_own])
        others.extend(passes[~is_own])
    return float(np.mean(own)), float(np.mean(others))


def at_random(subjects: Array, photos: int, times: int) -> list[Array]:
    """Draw so many photos of each person, so many times."""
    random = np.random.default_rng(0)
    people = np.repeat(np.unique(subjects), times)
    return [random.permutation(np.flatnonzero(subjects == person))[:photos] for person in people]


def on_the_page(aligned: Dataset) -> Enrolling:
    return partial(demonstration(aligned).steps[-1].with_person, name="You")


def through_enrol(aligned: Dataset) -> Enrolling:
    def enrolling(crops: Pixels) -> Recogniser:
        names = [*aligned.labels["subject"].astype(str), *["You"] * len(crops)]
        return enrol(np.concatenate([aligned.images, crops]), names, method="within-person")

    return enrolling
