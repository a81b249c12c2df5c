"""Take labels from the arrays and columns that have one value for each image."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.images.archives import printable
from pca_core.importing import limits
from pca_core.importing.propose.grouping import Grouping, groupings_by_label
from pca_core.importing.propose.labels_from_lists import filled_in
from pca_core.importing.propose.table_pixels import counts_up
from pca_core.importing.propose.which_arrays import Reading, may_be_images, part_of
from pca_core.importing.read.arrays import ARRAY_READERS, Variable
from pca_core.importing.read.skipped import Skipped

ANOTHER_SET = "It may be another set; the Data page offers it."
INDEX = re.compile(r"column \d+|unnamed.*|index|idx|row|no\.?|id", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Rows:
    """These are the images that one array gave, and that a label of its length belongs to."""

    places: Array
    part: str = ""  # such as "train"
    own: Sequence[Variable] = ()  # labels that were in that array itself


def rows_of(reading: Reading) -> Iterator[Rows]:
    start = 0
    for part in reading.parts:
        count = part.values.shape[reading.layout.axis]
        own = [Variable(name, part.file, values) for name, values in part.folded.items()]
        for place, values in reading.layout.extras(part.values).items():
            own.append(Variable(f"column {part.first_column - 1 + place}", part.file, values))
        yield Rows(np.arange(start, start + count), part_of(part)[0], own)
        start += count


def labels_from_arrays(
    variables: Sequence[Variable], parts: Sequence[Rows]
) -> tuple[list[Grouping], Skipped]:
    """Return the labels among these variables, and the reason that each other one is none."""
    total = sum(len(rows.places) for rows in parts)
    others = [v for v in variables if v.problem or v.values.size > 1]
    labels: dict[str, Array] = {}
    used = set()
    reasons = {}
    stated = next((rows.own[0].name for rows in parts if _is_folded(rows)), "")
    whole = [Rows(np.arange(total))] if len(parts) > 1 else []
    for rows in [*parts, *whole]:
        count = len(rows.places)
        for variable in [*others, *rows.own]:
            try:
                values = _label(variable, rows)
            except InputError as error:
                reasons[variable] = ANOTHER_SET if may_be_images(variable) else str(error)
                continue
            used.add(variable)
            if values is None:
                continue
            name = part_of(variable)[1] if len(parts) > 1 else variable.name
            if _is_counts(variable.values, count):
                stated = name
                if titles := _titles_for(variable, others):
                    used.add(titles)
                    values = as_label(titles.values.ravel()[values - 1], count)
            is_whole = count == total
            labels[name] = (
                values if is_whole else filled_in(labels.get(name), total, rows.places, values)
            )
    if len(parts) > 1:
        for rows in parts:
            part = np.full(len(rows.places), rows.part)
            labels["part"] = filled_in(labels.get("part"), total, rows.places, part)

    unused = ((v, why) for v, why in reasons.items() if v not in used)
    skipped = [(v.file.name if v.name == v.file.stem else v.name, why) for v, why in unused]
    return groupings_by_label(labels, stated), skipped


def as_label(values: Array, count: int, exact: bool = False) -> Array:
    """Return one value an image. Unless `exact`, one-hot rows and counts will do too."""
    if values.dtype.kind not in "biufSU":
        raise InputError("It holds neither numbers nor text.")
    not_labels = InputError(f"It is not one label for each of the {count:,} images.")
    if values.size > count and count not in values.shape:  # before any copy of a large array
        raise not_labels
    if values.dtype.kind == "f" and (np.isinf(values).any() or np.isnan(values).all()):
        raise InputError("It holds infinity, or nothing but NaN.")
    if values.dtype.kind == "f" and not exact and ((values % 1 == 0) & (abs(values) < 2**53)).all():
        values = values.astype(np.int64)
    if values.size == count == max(values.shape):
        values = values.ravel()
    elif not exact and values.ndim == 2 and count in values.shape and values.dtype.kind in "biu":
        rows = values if len(values) == count else values.T
        if rows.min() == 0 and (rows.sum(axis=1) == 1).all():
            values = rows.argmax(axis=1)
    elif not exact and _is_counts(values, count):
        values = np.repeat(np.arange(1, values.size + 1), values.ravel().astype(int))
    if values.shape != (count,):
        raise not_labels
    if values.dtype.kind == "U":
        return np.array([printable(text) for text in values.tolist()])
    return np.strings.decode(values, errors="replace") if values.dtype.kind == "S" else values


def _label(variable: Variable, rows: Rows) -> Array | None:
    """Return a variable as a label of these rows, or None if it only numbers rows or pixels."""
    count = len(rows.places)
    its_part = part_of(variable)[0]
    if variable.problem or (its_part and rows.part and its_part != rows.part):
        raise InputError(variable.problem or f"It belongs to the {its_part} part.")
    if variable.values.size > count and counts_up(variable.values):
        return None
    values = as_label(variable.values, count)
    distinct = len(np.unique(values))
    is_column = variable in rows.own or variable.file.suffix.lower() not in ARRAY_READERS
    is_numbering = values.dtype.kind in "iu" and distinct == count > 2
    if is_column and is_numbering and INDEX.fullmatch(variable.name):
        return None
    if distinct > limits.MAX_PHOTOS:
        raise InputError(f"It has more than {limits.MAX_PHOTOS:,} different values.")
    return values


def _is_folded(rows: Rows) -> bool:
    return bool(rows.own) and rows.own[0].name.startswith("axis")


def _is_counts(values: Array, count: int) -> bool:
    """Return whether the values say how many of the images each person has."""
    is_list = values.dtype.kind in "iuf" and 1 < values.size == max(values.shape) < count
    return bool(
        is_list
        and values.min() >= 1
        and values.sum(dtype=float) == count
        and (values % 1 == 0).all()
    )


def _titles_for(counts: Variable, others: Sequence[Variable]) -> Variable | None:
    """Return a variable with a name for each of the people that are counted."""
    texts = (variable for variable in others if variable.values.dtype.kind == "U")
    return next((text for text in texts if text.values.size == counts.values.size), None)
