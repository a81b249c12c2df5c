"""Labels from tables that come with photos, and have a column of their names."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np

from pca_core.arrays import Array
from pca_core.importing.album import Album
from pca_core.importing.groupings import PHOTO_SUFFIX
from pca_core.importing.labels import as_names, is_called_people, naming_people
from pca_core.importing.people import decided
from pca_core.importing.readings import PART
from pca_core.importing.subjects import UNNAMED
from pca_core.importing.variables import Variable


@dataclass(frozen=True, eq=False)
class Listing:
    file: PurePosixPath
    rows: Array  # for each photo, its row of the table, or -1
    columns: dict[str, Array]  # but for that of the photos' names


def listing_of(album: Album, columns: Sequence[Variable]) -> Listing | None:
    """None if no column names the photos."""
    rows = {
        c: _rows_for(album.files, c.values) for c in columns if c.values.ndim == 1 and not c.problem
    }
    if not rows:
        return None
    key = max(rows, key=lambda column: (rows[column] >= 0).sum())
    if 2 * (rows[key] >= 0).sum() < min(len(album), len(key.values)):
        return None
    others = {c.name: c.values for c in rows if c is not key and len(c.values) == len(key.values)}
    return Listing(key.file, rows[key], others)


def with_listings(album: Album, listings: Sequence[Listing]) -> Album:
    """Tables that list different photos, such as train.txt and test.txt, are its parts."""
    names = dict.fromkeys(name for listing in listings for name in listing.columns)
    labels = {name: _column(name, listings) for name in names}
    people = naming_people(labels)
    if len(labels) == 1 and re.fullmatch(r"column \d+", only := next(iter(labels))):
        people = only
    is_settled = bool(people and is_called_people(people))
    if people:
        labels = {"subject": labels[people], **labels}
        labels["subject"] = as_names(labels[people])

    is_listed = np.array([listing.rows >= 0 for listing in listings])
    if len(listings) > 1 and 2 * is_listed.all(axis=0).sum() < is_listed.sum(axis=1).min():
        parts = np.array([_part(listing.file) for listing in listings])[is_listed.argmax(axis=0)]
        labels.setdefault("part", np.where(is_listed.any(axis=0), parts, UNNAMED))

    what = "Who is who comes" if people else f"{album.understood} Labels come"
    understood = f"{what} from {' and '.join(listing.file.name for listing in listings)}."
    if missing := (~is_listed.any(axis=0)).sum():
        understood += f" {missing:,} of the photos are not listed."
    return decided(
        replace(album, labels={**album.labels, **labels}, understood=understood), is_settled
    )


def _part(file: PurePosixPath) -> str:
    found = PART.search(file.stem)
    return found[0].lower() if found else file.stem


def _column(name: str, listings: Sequence[Listing]) -> Array:
    """For each photo, from the last table that has it. A number that none has is NaN."""
    having = [
        (listing.rows, listing.columns[name]) for listing in listings if name in listing.columns
    ]
    is_text = any(values.dtype.kind == "U" for _, values in having)
    label = np.full(len(listings[0].rows), UNNAMED if is_text else np.nan)
    for rows, values in having:
        label = np.where(rows >= 0, (_texts(values) if is_text else values)[rows], label)
    if is_text:
        return np.where(label == "", UNNAMED, label)
    return label.astype(int) if (label % 1 == 0).all() else label


def _rows_for(files: Sequence[str], names: Array) -> Array:
    """For each file, the row that has the longest end of its path, or -1.

    The suffix may differ or be missing, as after the photos were converted.
    """
    folders = {name for file in files for name in file.casefold().split("/")[-2:-1]}
    rows: dict[str, int] = {}
    for row, text in enumerate(_texts(names)):
        path = text.replace("\\", "/").removeprefix("./").casefold()
        ends = _ends(path)
        if len(ends) > 1 and path.split("/")[-2] in folders:
            ends.pop()  # of s1/1.pgm, 1.pgm alone would match another person's photo
        for end in ends:
            rows.setdefault(PHOTO_SUFFIX.sub("", end), row)
            rows.setdefault(end, row)
        rows[path] = row

    def row_of(file: str) -> int:
        forms = (
            form for end in _ends(file.casefold()) for form in (end, posixpath.splitext(end)[0])
        )
        return next((rows[form] for form in forms if form in rows), -1)

    return np.array([row_of(file) for file in files])


def _ends(path: str) -> list[str]:
    """From the whole path down to the file's name."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _texts(values: Array) -> Array:
    return np.array(["" if name == UNNAMED else name for name in as_names(values).astype(str)])
