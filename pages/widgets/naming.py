"""What people, photos and labels are called on screen."""

from dataclasses import dataclass

import numpy as np

from pca_core import Dataset
from pca_core.arrays import Array
from pca_core.cache import shared
from pca_core.datasets import BUILT_IN


@dataclass(frozen=True)
class Group:
    """The images that share one value of a label."""

    name: str
    members: Array


@shared.remember
def groups(dataset: Dataset, label: str) -> list[Group]:
    values = dataset.labels[label]
    numbered = label == "subject" and values.dtype.kind in "iu"
    return [
        Group(f"Person {value}" if numbered else str(value), np.flatnonzero(values == value))
        for value in np.unique(values)
    ]


def people(dataset: Dataset) -> list[Group]:
    """The rows of the face picker."""
    if "subject" in dataset.labels:
        return groups(dataset, "subject")
    return [Group("All", np.arange(len(dataset.images)))]


def label_title(dataset: Dataset, label: str) -> str:
    simulated = dataset.name in BUILT_IN and label in BUILT_IN[dataset.name].simulated_labels
    return label.capitalize() + (" (simulated)" if simulated else "")
