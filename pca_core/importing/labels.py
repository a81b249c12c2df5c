"""Which of a file's other variables are labels, and which of those names people."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.images.archives import printable
from pca_core.importing import limits
from pca_core.importing.subjects import UNNAMED

FEWEST_COUNTED = 16
PEOPLE = re.compile(
    r"subj|person|people|identit|who|student|(?<!file)(?<!file.)name|gnd", re.IGNORECASE
)
CLASSES = re.compile(r"label|target|class|(^|[\W_])([ly]|ids?)($|[\W_])|cells$", re.IGNORECASE)
NOT_PEOPLE = re.compile(
    r"emotion|expres|mood|usage|part|split|fold|gender|sex|^age|eth|race|light|pose|angle|azim|elev"
    r"|glass|smil|cond|file|path|digit",
    re.IGNORECASE,
)


def as_label(values: Array, count: int, exact: bool = False) -> Array:
    """One value an image. Unless `exact`, also from one-hot rows or a count for each person."""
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
    elif not exact and is_counts(values, count):
        values = np.repeat(np.arange(1, values.size + 1), values.ravel().astype(int))
    if values.shape != (count,):
        raise not_labels
    if values.dtype.kind == "U":
        return np.array([printable(text) for text in values.tolist()])
    return np.strings.decode(values, errors="replace") if values.dtype.kind == "S" else values


def is_counts(values: Array, count: int) -> bool:
    is_list = values.dtype.kind in "iuf" and 1 < values.size == max(values.shape) < count
    return bool(
        is_list
        and values.min() >= 1
        and values.sum(dtype=float) == count
        and (values % 1 == 0).all()
    )


def check_distinct(values: Array) -> None:
    if len(np.unique(values)) > limits.MAX_PHOTOS:
        raise InputError(f"It has more than {limits.MAX_PHOTOS:,} different values.")


def counts_up(values: Array) -> bool:
    """True for 0, 1, 2 and so on, or the same from 1."""
    is_list = values.ndim == 1 and len(values) >= FEWEST_COUNTED and values.dtype.kind in "iuf"
    return bool(is_list and values[0] in (0, 1) and (np.diff(values) == 1).all())


def is_index(name: str, values: Array) -> bool:
    unnamed = re.fullmatch(r"column \d+|unnamed.*|index|idx|row|no\.?|id", name, re.IGNORECASE)
    return bool(unnamed and values.dtype.kind in "iu" and len(np.unique(values)) == len(values) > 2)


def is_called_people(name: str) -> bool:
    return bool(PEOPLE.search(name) and not NOT_PEOPLE.search(name))


def may_name_people(name: str, values: Array) -> bool:
    """Not a measurement. Whole numbers with blanks are one, unless their name says otherwise."""
    if values.dtype.kind != "f":
        return not NOT_PEOPLE.search(name)
    is_whole = (values[~np.isnan(values)] % 1 == 0).all() and np.isnan(values).any()
    return bool(
        is_whole and (PEOPLE.search(name) or CLASSES.search(name)) and not NOT_PEOPLE.search(name)
    )


def naming_people(labels: Mapping[str, Array], counted: Sequence[str] = ()) -> str | None:
    """The plain guess: by its name, or else the one with most groups. `counted` came as counts."""
    groups = {name: len(np.unique(values)) for name, values in labels.items()}
    usable = [name for name, values in labels.items() if may_name_people(name, values)]
    telling = [*filter(PEOPLE.search, usable), *counted, *filter(CLASSES.search, usable)]
    repeated = [name for name in usable if 1 < groups[name] < len(labels[name])]
    return next(iter(telling), None) or max(repeated, key=groups.__getitem__, default=None)


def as_names(values: Array) -> Array:
    """Floats as text, because a person without a number is no NaN."""
    if values.dtype.kind != "f":
        return values
    return np.array([UNNAMED if np.isnan(value) else f"{value:.15g}" for value in values])
