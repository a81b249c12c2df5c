"""Take labels from the tables that list the pictures by their file names."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.importing.propose import names
from pca_core.importing.propose.grouping import Grouping, Says, as_text, groupings_by_label
from pca_core.importing.propose.labels_from_paths import SUFFIX
from pca_core.importing.propose.table_columns import label_columns, pixel_columns
from pca_core.importing.propose.table_header import sheet_of
from pca_core.importing.read.skipped import Skipped
from pca_core.importing.read.tables import Table
from pca_core.importing.spelling import comparable

LARGEST_LIST = 5 * 2**20  # bytes
MOST_COLUMNS = 50  # more columns of numbers are pixels or landmarks, and no labels
NO_LIST = "It is not a photo, and cannot be read as a list of the photos and their labels."


@dataclass(frozen=True, eq=False)
class Listing:
    file: PurePosixPath
    photos: Array  # for each row, the photo that it names
    columns: dict[str, Array]  # without the column of file names
    slips: Skipped


def labels_from_lists(
    files: Sequence[str], tables: Sequence[Table]
) -> tuple[list[Grouping], Skipped]:
    """Return the labels of all the lists, and the tables and cells that could not be used."""
    index = _FileIndex(files if tables else ())
    listings = []
    skipped = []
    for table in tables:
        try:
            listings.append(_listing(table, index))
        except InputError as error:
            skipped.append((str(table.file), f"{NO_LIST} {error}"))
    if not listings:
        return [], skipped

    times_listed = np.bincount(np.concatenate([each.photos for each in listings]))
    are_parts = len(listings) > 1 and 2 * (times_listed > 1).sum() < min(
        len(each.photos) for each in listings
    )
    labels: dict[str, Array] = {}
    for listing in listings:
        if not listing.columns and not are_parts:
            skipped.append((str(listing.file), "It lists the photos, but has no labels for them."))
        skipped += listing.slips
        for column, values in listing.columns.items():
            name = column if are_parts else _own_name(column, listing, taken=labels)
            labels[name] = filled_in(labels.get(name), len(files), listing.photos, values)
    if are_parts and "part" not in labels:
        for listing in listings:
            part = np.full(len(listing.photos), _part(listing.file))
            labels["part"] = filled_in(labels.get("part"), len(files), listing.photos, part)

    groupings = groupings_by_label(labels)
    columns = [grouping for grouping in groupings if grouping.label != "part"]
    if len(columns) == 1 and columns[0].says is Says.NOTHING:
        # A list that gives each photo a name, and nothing else, says who is in it.
        is_unheaded = all(_is_unnamed(name) for each in listings for name in each.columns)
        if is_unheaded and columns[0].mostly(names.is_personal_name):
            groupings = groupings_by_label(labels, stated=columns[0].label)
    return groupings, skipped


def filled_in(label: Array | None, count: int, places: Array, values: Array) -> Array:
    """Return a label of `count` values with some of them replaced. Without one, all are blank."""
    label = np.full(count, np.nan) if label is None else label
    if "U" in (label.dtype.kind, values.dtype.kind):
        texts = as_text(label).astype(object)
        texts[places] = as_text(values)
        return texts.astype(str)
    numbers = label.astype(float)
    numbers[places] = values
    return numbers.astype(int) if (numbers % 1 == 0).all() else numbers


def _listing(table: Table, index: "_FileIndex") -> Listing:
    if len(table.content) > LARGEST_LIST:
        raise InputError(f"A list may have up to {LARGEST_LIST // 2**20} MB.")
    sheet = sheet_of(table)
    width = len(sheet.names)
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in sheet.rows()]
    # Where ids and file names would both do, the file names are the safer.
    places = sorted(range(width), key=lambda place: sheet.kinds[place] == "number")
    reason = "No column has their file names."
    for key in places[:MOST_COLUMNS]:
        try:
            photos = index.photos_named([cells[key] for _, cells in rows], table.file.parent)
        except InputError as error:
            reason = f"The column “{sheet.names[key]}” does not name each file once: {error}"
            continue
        # Bare numbers, such as the ids of a roster, can match a few files by accident.
        is_bare = sheet.kinds[key] == "number" and not names.PART.search(table.file.stem)
        needed = index.count if is_bare else min(index.count, len(rows))
        if 2 * (photos >= 0).sum() >= needed:
            break
    else:
        raise InputError(reason)

    listed = [row for row, photo in zip(rows, photos, strict=True) if photo >= 0]
    others = [place for place in range(width) if place != key]
    is_one_hot = len(others) > 1 and all(
        sorted(filter(None, (cells[i].strip().strip("0.") for i in others))) == ["1"]
        for _, cells in listed
    )
    if is_one_hot and sheet.has_header:
        hot = [next(i for i in others if "1" in cells[i]) for _, cells in listed]
        return Listing(table.file, photos[photos >= 0], {"label": np.array(sheet.names)[hot]}, [])
    if len(others) > MOST_COLUMNS:
        pixels = pixel_columns(sheet, is_the_set=False)
        others = [place for place in others if place not in pixels]
    columns, slips = label_columns(
        sheet,
        [sheet.names[place] for place in others],
        [(number, [cells[place] for place in others]) for number, cells in listed],
    )
    return Listing(table.file, photos[photos >= 0], columns, slips)


class _FileIndex:
    """This finds a file by any end of its path, and with any suffix or none."""

    def __init__(self, files: Sequence[str]) -> None:
        self.count = len(files)
        self._paths = {comparable(file): place for place, file in enumerate(files)}
        self._folders = {posixpath.basename(posixpath.dirname(path)) for path in self._paths}
        self._by_end = defaultdict(list)
        for path, place in self._paths.items():
            for end in _ends(path):
                for form in {end, SUFFIX.sub("", end)}:
                    self._by_end[form].append(place)

    def photos_named(self, cells: Sequence[str], folder: PurePosixPath) -> Array:
        """Return the photo for each cell, or -1. Raise an InputError if that is not one to one."""
        photos = []
        seen: set[int] = set()
        for cell in cells:
            found = self._matches(comparable(cell).replace("\\", "/"), comparable(str(folder)))
            if len(found) > 1:
                raise InputError(f"“{cell[:40]}” fits {len(found)} files.")
            if seen.intersection(found):
                raise InputError(f"“{cell[:40]}” is listed twice.")
            seen.update(found)
            photos.append(found[0] if found else -1)
        return np.array(photos)

    def _matches(self, path: str, folder: str) -> list[int]:
        if (beside := posixpath.normpath(f"{folder}/{path}")) in self._paths:
            return [self._paths[beside]]
        ends = _ends(path)
        if len(ends) > 1 and path.split("/")[-2] in self._folders:
            ends.pop()  # of s1/1.pgm, 1.pgm alone would be another person's photo
        forms = (form for end in ends for form in (end, SUFFIX.sub("", end)))
        return next((self._by_end[form] for form in forms if form in self._by_end), [])


def _ends(path: str) -> list[str]:
    """Return the ends of a path, from all of it down to the file's name."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _is_unnamed(column: str) -> bool:
    return bool(re.fullmatch(r"column \d+", column))


def _own_name(column: str, listing: Listing, taken: dict[str, Array]) -> str:
    """Return a name for a list's column that keeps it apart from those of other lists."""
    if _is_unnamed(column) and len(listing.columns) == 1:
        column = listing.file.stem
    return f"{column} ({listing.file})" if column in taken else column


def _part(file: PurePosixPath) -> str:
    found = names.PART.search(str(file))
    return found[0].lower() if found else file.stem
