"""Lay out sets of photos in files and folders, with the truth about who is who."""

import numpy as np

from pca_core.images.archives import Upload
from pca_core.importing.apply.corrections import Corrections, labels_of
from pca_core.importing.propose.proposal import propose
from pca_core.importing.read.files import read_files
from tests.pictures import zipped

MOODS = ["calm", "happy", "sad", "wink", "sleepy", "cross", "shy", "proud", "bored", "keen", "odd"]
FIRST_NAMES = ["Ada", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"]
SURNAMES = ["Berg", "Lund", "Okoro", "Sato", "Diaz", "Novak", "Khan", "Roy", "Wu", "Moss", "Kaya"]
CITIES = ["Oslo", "Rome", "Lima"]


def contents_of(files, name="a.zip"):
    return read_files([Upload(name, zipped(files))])


def proposed(files):
    return propose(contents_of(files))


def subjects(proposal, corrections=None):
    found = labels_of(proposal, corrections or Corrections()).get("subject")
    return None if found is None else found.tolist()


def laid_out(pictures, name, count=15, each=10):
    """Return the files, and the true person of each."""
    places = [(person, photo) for person in range(count) for photo in range(each)]
    files = {name(person + 1, photo): pictures[person][photo] for person, photo in places}
    assert len(files) == len(places)
    return files, {name(person + 1, photo): person for person, photo in places}


def groups_alike(first, second):
    return len(set(first)) == len(set(second)) == len(set(zip(first, second, strict=True)))


def is_right(dataset, truth, label="subject"):
    found = dataset.labels.get(label, np.zeros(len(truth))).tolist()
    return groups_alike([truth[file] for file in dataset.traits.files], found)


def split(photo):
    return "Training" if photo < 7 else "Testing"


def a_scheme(random):
    """Return a way to name files, as (person, photo) -> path. Some say nothing about the people."""

    def pick(*options):
        return options[random.integers(len(options))]

    # Several people share a first name, and several a surname.
    between = pick(" ", "_", "")
    person = pick(
        "s{}".format,
        "subject{:02}".format,
        "{:03}".format,
        str,
        lambda p: f"{FIRST_NAMES[p % 10]}{'xyzwv'[p // 10]}",
        lambda p: f"{FIRST_NAMES[p % 10]}{between}{SURNAMES[p % 11]}",
        lambda p: f"{FIRST_NAMES[p % 4]}{between}{SURNAMES[p // 4]}",
    )
    photo = pick(
        str,
        "{:02}".format,
        MOODS.__getitem__,
        MOODS[5:].__getitem__,
        "({})".format,
        lambda i: f"{'abcd'[i // 3]}{i % 3}",
    )
    separator, suffix = pick(*"_-. "), pick(".pgm", ".png", ".JPG")
    folder = pick("", "", "data/", "{split}/", "data/{split}/", "fold{fold}/", "Class {half}/")
    form = pick(
        "{who}{by}{photo}",
        "{photo}{by}{who}",
        "img{by}{who}{by}{photo}",
        "{who}/{photo}",
        "{photo}/{who}",
        "{who}{by}{split}{by}{photo}",
        "{who}/IMG_{serial}",
        "IMG_{serial} - {who}",
        "2024-09-1{fold}_{who}{by}{photo}",
        "{gender}/{who}{by}{photo}",
        "{gender}/{number}/{photo}",
        "{city}/{who}/{photo}",
        "IMG_{serial}",
        "{serial}",
        "{gender}/{serial}",
        "batch{half}/DSC{serial}",
        "{age}_{half}_0_2017010{serial}",
    )
    serials = random.permutation(np.arange(1000, 9999))
    return lambda p, i: (folder + form + suffix).format(
        who=person(p),
        photo=photo(i),
        by=separator,
        split=("train", "test")[i % 2],
        fold=i % 3,
        half=p % 2,
        gender=("female", "male")[p % 2],
        number=(p + 1) // 2,
        city=CITIES[p % 3],
        age=20 + serials[10 * p + i] % 9,
        serial=serials[10 * p + i],
    )
