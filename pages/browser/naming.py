"""Decide what people, photos and labels are called on screen."""

import re
from dataclasses import dataclass

import numpy as np

from pca_core import Dataset
from pca_core.arrays import Array
from pca_core.datasets import BUILT_IN
from pca_core.importing.spelling import natural_order
from pca_core.runtime.cache import shared
from pca_core.runtime.hosting import CLASS, HOSTED

BLANK = "(no value)"  # in a label of numbers

OWN_TITLE = "Your own set"
HOSTED_TITLE = "The host’s set"
CLASS_TITLE = "The class"


@dataclass(frozen=True)
class Group:
    """A group holds the images that share one value of a label."""

    name: str
    members: Array


def title(dataset: Dataset) -> str:
    if dataset.name in (HOSTED, CLASS):
        return HOSTED_TITLE if dataset.name == HOSTED else CLASS_TITLE
    return OWN_TITLE if dataset.private else BUILT_IN[dataset.name].title


def words(dataset: Dataset) -> dict[str, str]:
    """Return the patterns in our text about faces, and what replaces them for this set."""
    noun = dataset.traits.noun
    one = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
    with_article = {r"\ba (face|photo)\b": one, r"\bA (face|photo)\b": one.capitalize()}
    # Whole words only, so that names such as FaceNet and words such as surface stay.
    alone = {
        r"\b(face|photo)(?=s?\b)": noun,
        r"\b(Face|Photo)(?=s?\b)": noun.capitalize(),
        r"(?<=\b[Ee]igen)face": noun,
    }
    levels = {"grey level": "level"} if dataset.is_colour else {}
    return levels if noun == "face" else with_article | alone | levels


def worded(dataset: Dataset, text: str) -> str:
    """Rewrite our own text about faces in the set's words."""
    for pattern, replacement in words(dataset).items():
        text = re.sub(pattern, replacement, text)
    return text


@shared.remember
def groups(dataset: Dataset, label: str) -> list[Group]:
    distinct, places = np.unique(dataset.labels[label], return_inverse=True)  # NaN is one value
    values = list(enumerate(distinct.tolist()))
    if distinct.dtype.kind == "U":
        values.sort(key=lambda pair: natural_order(pair[1]))
    return [
        Group(group_name(dataset, label, value), np.flatnonzero(places == place))
        for place, value in values
    ]


def group_name(dataset: Dataset, label: str, value: object) -> str:
    if isinstance(value, float) and np.isnan(value):
        return BLANK
    if isinstance(value, str) or label != main_label(dataset):
        return str(value)
    kind = {"face": "Person", "digit": "Digit"}.get(dataset.traits.noun, "Label")
    return f"{kind} {value}"


def main_label(dataset: Dataset) -> str | None:
    """Return the label that says who, or what, an image shows."""
    return next((label for label in ("subject", "digit") if label in dataset.labels), None)


def people(dataset: Dataset) -> list[Group]:
    """Return the rows of the face picker, without derived copies."""
    if not (label := main_label(dataset)):
        return [Group("All", dataset.originals)]
    is_original = dataset.origins == np.arange(len(dataset.images))
    return [Group(g.name, g.members[is_original[g.members]]) for g in groups(dataset, label)]


def label_title(dataset: Dataset, label: str) -> str:
    simulated = dataset.name in BUILT_IN and label in BUILT_IN[dataset.name].simulated_labels
    return label[:1].upper() + label[1:] + (" (simulated)" if simulated else "")


def size(shape: tuple[int, ...]) -> str:
    """Write the size of one image."""
    return "{} × {}".format(*shape) + (" in colour" if shape[2:] else "")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def all_eigenfaces(rank: int) -> str:
    """Name a whole basis, in words that can follow "with"."""
    return {0: "the mean alone", 1: "its one eigenface"}.get(
        rank, f"all of its {rank:,} eigenfaces"
    )


def in_bytes(count: int) -> str:
    """Write a number of bytes in powers of 1,000, with two decimals from a megabyte on."""
    units = ("bytes", "kB", "MB", "GB", "TB", "PB", "EB")
    power = min((len(str(count)) - 1) // 3, len(units) - 1)
    return f"{count / 1000**power:,.{2 if power > 1 else 0}f} {units[power]}"
