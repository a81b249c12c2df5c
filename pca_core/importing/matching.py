"""Matching a file's other variables to the images of one reading, as their labels."""

from collections.abc import Sequence

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.importing.album import Skipped
from pca_core.importing.labels import (
    as_label,
    as_names,
    check_distinct,
    counts_up,
    is_counts,
    is_index,
    naming_people,
)
from pca_core.importing.readings import Reading, may_be_images, part_of
from pca_core.importing.variables import Variable

# In a plain stack's file, these are called "subject" and nothing else.
SUBJECT_NAMES = ("labels", "label", "y", "y_train", "target", "targets", "subjects", "names")
ANOTHER_SET = "It may be another set; the Data page offers it."


def labels_of(variables: Sequence[Variable], reading: Reading) -> tuple[dict[str, Array], Skipped]:
    """Those that every part has. Any other variable is skipped, with the reason."""
    own = {(part.name, part.file) for part in reading.parts}
    others = [v for v in variables if (v.name, v.file) not in own]
    matcher = _Matcher(reading, [v for v in others if v.problem or v.values.size > 1])
    each = [matcher.labels_of(part) for part in reading.parts]
    shared = [name for name in each[0] if all(name in found for found in each)]
    labels = {name: np.concatenate([found[name] for found in each]) for name in shared}

    if reading.is_plain_stack and "subject" not in labels:
        old = next((name for name in labels if name.lower() in SUBJECT_NAMES), None)
        labels = {"subject" if name == old else name: values for name, values in labels.items()}
    counted = [name for name in labels if name in matcher.counted]
    if "subject" not in labels and (people := naming_people(labels, counted)):
        labels = {"subject": as_names(labels[people]), **labels}
    elif (
        "subject" in labels
        and labels["subject"].dtype.kind == "f"
        and np.isnan(labels["subject"]).any()
    ):
        labels["subject"] = as_names(labels["subject"])
    unused = ((v, why) for v, why in matcher.reasons.items() if v not in matcher.used)
    return labels, [(v.file.name if v.name == v.file.stem else v.name, why) for v, why in unused]


class _Matcher:
    def __init__(self, reading: Reading, others: list[Variable]) -> None:
        self._reading, self._others = reading, others
        self.used: set[Variable] = set()
        self.reasons: dict[Variable, str] = {}
        self.counted: set[str] = set()  # labels that came as a count for each person

    def labels_of(self, part: Variable) -> dict[str, Array]:
        layout = self._reading.layout
        is_joined = len(self._reading.parts) > 1
        count = part.values.shape[layout.axis]
        which = part_of(part)[0]
        extras = layout.extras(part.values).items()
        before = part.first_column - 1
        beside = [
            Variable(f"column {before + place}", part.file, values) for place, values in extras
        ]
        found = dict(part.folded)
        self.counted.update(list(found)[:1])
        for variable in [*self._others, *beside]:
            its_part, rest = part_of(variable)
            try:
                if variable.problem or (its_part and which and its_part != which):
                    raise InputError(variable.problem or f"It belongs to the {its_part} part.")
                found |= self._label(variable, rest if is_joined else variable.name, count)
                self.used.add(variable)
            except InputError as error:
                self.reasons[variable] = ANOTHER_SET if may_be_images(variable) else str(error)
        return found | {"part": np.full(count, which)} if is_joined else found

    def _label(self, variable: Variable, name: str, count: int) -> dict[str, Array]:
        plain = self._reading.is_plain_stack
        size = variable.values.size
        if size > count and counts_up(variable.values):
            return {}  # of the pixels, where each column is an image
        values = as_label(variable.values, count, exact=plain and size == count)
        if not plain and is_index(name, values):
            return {}
        check_distinct(values)
        if is_counts(variable.values, count):
            self.counted.add(name)
            for names in self._others:
                if names.values.dtype.kind == "U" and names.values.size == size:
                    self.used.add(names)
                    return {name: as_label(names.values.ravel()[values - 1], count)}
        return {name: values}
