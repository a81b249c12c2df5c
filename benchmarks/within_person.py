"""Both methods on each set, the steps from one to the other, and a visitor who enrols."""

import numpy as np

from benchmarks.recognise import other_things
from pca_core import Dataset, InputError, align, enrol, load_dataset
from pca_core.arrays import Array, Floats, Pixels
from pca_core.images.channels import stack_as_kind
from pca_core.recognition import splits
from pca_core.recognition.demonstration import demonstration
from pca_core.recognition.recogniser import Recogniser

ONE_PHOTO = ("normal", "happy")  # of Yale's conditions: the one enrolled, and the probe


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


def from_three_photos(recogniser: Recogniser, crops: Pixels, subjects: Array) -> float:
    """The share of a person's other photos that are known, over four draws for each person."""
    known = list[bool]()
    random = np.random.default_rng(0)
    for person in np.repeat(np.unique(subjects), 4):
        own = random.permutation(crops[subjects == person])
        known.extend(is_named(recogniser.with_person(own[:3], "You"), own[3:], "You"))
    return float(np.mean(known))


def from_one_photo(recogniser: Recogniser, neutral: Pixels, smiling: Pixels) -> tuple[float, float]:
    """The shares of people who are known when they smile, and of others who pass for them."""
    each = (recogniser.with_person(photo[None], "You") for photo in neutral)
    passes = np.array([is_named(one, smiling, "You") for one in each])
    same = np.eye(len(neutral), len(smiling), dtype=bool)
    return float(passes[same].mean()), float(passes[~same].mean())


def visitors(name: str) -> None:
    """With the gallery that the page has on this set, and photos from outside it."""
    aligned = load_dataset(name)
    yale = load_dataset("yale")
    crops = np.array([align(photo, aligned).image for photo in yale.images])
    things = stack_as_kind(other_things(aligned.images.shape[1:3]), aligned.is_colour)
    conditions = yale.labels["condition"]
    steps = demonstration(aligned).steps
    faces = np.mean(steps[0].judge(crops) != "not a face")
    refused = np.mean(steps[0].judge(things) == "not a face")
    print(f"{name}: Yale crops that are faces {faces:.1%}; things that are not {refused:.1%}")
    for method, recogniser in (("eigenfaces", steps[0]), ("within-person", steps[-1])):
        three = from_three_photos(recogniser, crops, yale.labels["subject"])
        one, others = from_one_photo(recogniser, *(crops[conditions == each] for each in ONE_PHOTO))
        print(f"{method}: three photos {three:.1%}; one photo {one:.1%}, others pass {others:.1%}")


if __name__ == "__main__":
    try:
        for name in ("orl", "yale", "yale-b", "london"):
            shares = open_set(load_dataset(name), 3 if name == "yale-b" else 10)
            print(name, *(f"{named:.1%} and {refused:.1%};" for named, refused in shares))
        visitors("orl-aligned")
        visitors("london-aligned")
    except (InputError, FileNotFoundError) as error:
        print(error)
