"""A `Grouping` is one way to sort the pictures into groups, which may be the people."""

import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pca_core.arrays import Array
from pca_core.images.dataset import UNNAMED
from pca_core.importing.propose import names
from pca_core.importing.spelling import comparable

SUBJECT_COLUMN = "subject column"
LONGEST_SHOWN = 30  # characters of a name
FEWEST_WITH_MATES = 1 / 3  # of the pictures, for a grouping to be put to the faces


class Says(enum.IntEnum):
    """This is how plainly the source says that a grouping's groups are people."""

    NOT_PEOPLE = enum.auto()  # an age, an expression, or the training and test sets
    NOTHING = enum.auto()
    PROBABLY = enum.auto()  # a folder for each person, or a name with a counter
    CERTAINLY = enum.auto()  # a column that is called so


@dataclass(frozen=True, eq=False)
class Grouping:
    title: str  # on the page
    label: str  # among the set's labels, and for `load_dataset(subject=)`
    values: Array  # (n,)
    says: Says = Says.NOTHING
    is_fragment: bool = False  # cut out of a name, and only of interest if it may be the people

    @property
    def is_stated(self) -> bool:
        return self.says >= Says.PROBABLY

    @property
    def is_stated_in_words(self) -> bool:
        """Return whether more than numbered folders speak for it, as those may count anything."""
        is_numbered = self.values.dtype.kind == "U" and self.mostly(str.isdecimal)
        return self.says is Says.CERTAINLY or (self.is_stated and not is_numbered)

    @cached_property
    def codes(self) -> Array:
        """Number the groups as they come, so that equal groupings are equal. -1 is for no name."""
        texts = as_text(self.values).tolist()
        numbers = {"": -1, UNNAMED: -1}
        code_of = {
            text: numbers.setdefault(comparable(text), len(numbers) - 2)
            for text in dict.fromkeys(texts)
        }
        return np.array([code_of[text] for text in texts])

    @cached_property
    def count(self) -> int:
        """Return the number of groups."""
        return int(self.codes.max()) + 1

    @cached_property
    def mates(self) -> Array:
        """Return, for each picture, the number of others in its group."""
        return np.where(self.codes < 0, 0, np.bincount(self.codes + 1)[self.codes + 1] - 1)

    @property
    def has_pairs(self) -> bool:
        return bool((self.mates > 0).mean() >= FEWEST_WITH_MATES)

    @cached_property
    def names(self) -> list[str]:
        """Return the names of the groups, as they come."""
        return list(dict.fromkeys(as_text(self.values)[self.codes >= 0].tolist()))

    def summary(self) -> str:
        """Return how many people this would give, with the first few names."""
        first = [name[:LONGEST_SHOWN] for name in self.names[:3]]
        examples = ", ".join(first if self.count <= len(first) else [*first, "…"])
        return f"{self.count:,} {'person' if self.count == 1 else 'people'} ({examples})"

    def mostly(self, holds: Callable[[str], object]) -> bool:
        """Return whether something holds for more than half of the groups' names."""
        return 2 * sum(bool(holds(name)) for name in self.names) > len(self.names)

    def splits(self, other: "Grouping") -> bool:
        """Return whether each of its groups lies within one group of the other."""
        pairs = (self.codes + 1) * (other.count + 1) + other.codes + 1
        return len(np.unique(pairs)) == len(np.unique(self.codes))


def groupings_by_label(labels: Mapping[str, Array], stated: str = "") -> list[Grouping]:
    """Return a grouping for each label. `stated` is one that the file's layout gives as people."""
    groupings = []
    for name, values in labels.items():
        # "subject" is kept for the people, and this label may turn out to be something else.
        label = SUBJECT_COLUMN if name == "subject" else name
        plain = Grouping(f"The label “{name}”", label, values)
        says = max(_what_a_label_says(name, plain), Says.PROBABLY if name == stated else 0)
        groupings.append(Grouping(plain.title, label, values, Says(says)))
    return groupings


def _what_a_label_says(name: str, grouping: Grouping) -> Says:
    values = grouping.values
    is_measurement = values.dtype.kind == "f" and (np.nan_to_num(values) % 1).any()
    if is_measurement or names.is_condition(names.PART.sub(" ", name)):
        return Says.NOT_PEOPLE
    if names.is_called_people(name):
        return Says.CERTAINLY
    if grouping.mostly(names.is_condition):
        return Says.NOT_PEOPLE
    is_of_names = names.is_called_class(name) and grouping.mostly(names.is_personal_name)
    return Says.PROBABLY if is_of_names else Says.NOTHING


def as_text(values: Array) -> Array:
    """Return a label's values as text. A missing number becomes `UNNAMED`."""
    if values.dtype.kind != "f":
        return values.astype(str)
    return np.array([UNNAMED if np.isnan(value) else f"{value:.15g}" for value in values])
