"""Both methods on each set, the steps from one to the other, and a visitor who enrols."""

import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.recognise import other_things
from pca_core import Dataset, InputError, enrol, load_dataset, load_photo
from pca_core.arrays import Array, Floats, Pixels
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import portrait_face
from pca_core.images.tone import crop
from pca_core.recognition import splits
from pca_core.recognition.demonstration import demonstration
from pca_core.recognition.recogniser import Recogniser
from pca_core.runtime.paths import data_folder

# Gives the recogniser that also knows these photos, as "You".
Enrolling = Callable[[Pixels], Recogniser]


def is_named(recogniser: Recogniser, images: Pixels, names: Array | str) -> Array:
    return (recogniser.judge(images) == "known") & (recogniser.identify(images) == names)


def open_set(dataset: Dataset, draws: int = 10) -> Floats:
    """(4, 2): by step, the shares named rightly and refused. A quarter of the people are strangers.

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


def visitors() -> None:
    """Print the rates for a visitor from Yale and from London, beside the aligned ORL faces."""
    aligned = load_dataset("orl-aligned")
    yale = load_dataset("yale")
    crops = cropped(yale.images, aligned)
    names = yale.labels["subject"]
    files = (data_folder() / f"{kind}_front.zip" for kind in ("neutral", "smiling"))
    london = np.concatenate([cropped(london_photos(file), aligned) for file in files])
    plain = demonstration(aligned).recogniser
    faces = np.mean(plain.judge(crops) != "not a face")
    refused = np.mean(plain.judge(other_things(aligned.images.shape[1:])) == "not a face")
    print(f"Yale crops that are faces {faces:.1%}; things that are not {refused:.1%}")
    trials: dict[str, tuple[Pixels, Array, Iterable[Array]]] = {
        "Yale, the normal photo": (crops, names, np.argwhere(yale.labels["condition"] == "normal")),
        "Yale, any one photo": (crops, names, at_random(names, 1, 3)),
        "Yale, any three photos": (crops, names, at_random(names, 3, 3)),
        "Yale, any eight photos": (crops, names, at_random(names, 8, 3)),
        "London, the neutral photo": (london, np.tile(np.arange(102), 2), np.arange(102)[:, None]),
    }
    runs = [(title, on_the_page, trial) for title, trial in trials.items()]
    # This way fits again for every visitor, which is too slow for the other trials.
    runs.append(("Yale, the normal photo, by enrol", through_enrol, runs[0][2]))
    for title, way, trial in runs:
        known, passed = as_visitor(way(aligned), *trial)
        print(f"{title}: {known:.1%} known and {passed:.1%} pass")


if __name__ == "__main__":
    try:
        for name in ("orl", "yale", "yale-b", "london"):
            shares = open_set(load_dataset(name), 3 if name == "yale-b" else 10)
            print(name, *(f"{named:.1%} and {refused:.1%};" for named, refused in shares))
        visitors()
    except (InputError, FileNotFoundError) as error:
        print(error)
