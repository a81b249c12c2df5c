"""Decide whether the set's pictures are in photos, in arrays or in tables."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np

from pca_core import checks
from pca_core.errors import InputError
from pca_core.images.photos import Claim
from pca_core.importing import limits
from pca_core.importing.propose import names
from pca_core.importing.propose.grey_levels import grey_levels
from pca_core.importing.propose.grouping import Grouping, groupings_by_label
from pca_core.importing.propose.labels_from_arrays import labels_from_arrays, rows_of
from pca_core.importing.propose.labels_from_lists import LARGEST_LIST, labels_from_lists
from pca_core.importing.propose.size_and_order import is_one_picture
from pca_core.importing.propose.table_columns import variables_in
from pca_core.importing.propose.table_header import sheet_of
from pca_core.importing.propose.which_arrays import Reading, may_be_images, readings_of
from pca_core.importing.propose.which_photos import APART, photos_apart
from pca_core.importing.read.album import Album
from pca_core.importing.read.arrays import Tally, Variable, unusable
from pca_core.importing.read.files import Contents
from pca_core.importing.read.photos import path_order
from pca_core.importing.read.skipped import Skipped, list_skipped
from pca_core.importing.spelling import one_spelling

NOTES = (".txt", ".dat")  # beside the set, such a table is more likely a note than labels
LARGEST_NOTE = 50_000  # bytes
NO_PICTURES = "No way of reading {} looks like pictures."
REPEATED = re.compile(r"\.\d+$")  # as pandas and R tell equal names apart: Ada, Ada.1


@dataclass(frozen=True)
class Hints:
    """These are what the caller knows of flat vectors, and whether colour is wanted."""

    shape: tuple[int, int] | None = None
    order: str | None = None
    colour: bool = True


@dataclass(frozen=True, eq=False)
class ArraySource:
    """These are the arrays that pictures were taken from, and the other ways to take them."""

    variables: Sequence[Variable]
    readings: Sequence[Reading]
    chosen: Reading


@dataclass(frozen=True, eq=False)
class Pictures:
    album: Album
    labels: Sequence[Grouping] = ()  # that came with them, apart from their paths
    skipped: Skipped = ()
    how_read: str = ""  # for arrays, as a sentence
    remark: str = ""  # on anything that was read with doubt
    source: ArraySource | None = None
    apart: Album | None = None  # the photos that were left out

    @property
    def is_unread(self) -> bool:
        """Return whether these are flat rows that look like pictures in no way that was tried."""
        return bool(self.remark and self.source and self.source.chosen.parts[0].values.ndim == 2)


def pictures_in(contents: Contents, hints: Hints, claim: Claim) -> Pictures:
    """Return the photos, unless the arrays and tables hold many more pictures."""
    photos = contents.photos
    table_bytes = sum(len(table.content) for table in contents.tables)
    has_large_table = table_bytes > LARGEST_LIST
    if contents.variables or has_large_table or (contents.tables and len(photos) < 2):
        try:
            found = _of_numbers(contents, hints, claim)
            is_clear = not found.remark and len(found.album) > 2 * len(photos)
            if is_clear or not len(photos):
                beside = [(file, "It is a photo beside the set’s arrays.") for file in photos.files]
                return replace(found, skipped=[*found.skipped, *contents.skipped, *beside])
        except InputError:
            # Beside a single photo, only a note is small enough not to be the set.
            if not len(photos) or (len(photos) == 1 and table_bytes > LARGEST_NOTE):
                raise
    if not len(photos):
        raise InputError(f"No images were found. {list_skipped(contents.skipped)}".strip())
    return _of_photos(contents)


def of_arrays(source: ArraySource, is_guess: bool = False, colour: bool = True) -> Pictures:
    """Return the pictures of the chosen reading."""
    reading = source.chosen
    layout = reading.layout
    first = reading.parts[0]
    name = f"“{reading.name}”"
    is_doubtful = is_guess and not layout.like_pictures
    if is_doubtful and is_one_picture(first.values):
        size = "{} × {}".format(*first.values.shape)
        raise InputError(
            f"{name} is one picture of {size}, and PCA needs at least 2. Save all of them as one "
            "stack, as numpy.stack(pictures) makes it."
        )
    limits.check_count(reading.name, reading.count)
    for part in reading.parts:
        checks.as_numbers(part.values, f"images in “{part.name}”")
    images, mapped = grey_levels([layout.images(part.values) for part in reading.parts], colour)
    own = {(part.name, part.file) for part in reading.parts}
    others = [v for v in source.variables if (v.name, v.file) not in own]
    labels, skipped = labels_from_arrays(others, list(rows_of(reading)))

    header = first.header if layout.axis and len(reading.parts) == 1 else ()
    headings = one_spelling([REPEATED.sub("", heading) for heading in header])
    if headings and all(map(names.is_personal_name, headings)):
        labels += groupings_by_label({"header": np.array(headings)}, stated="header")

    each = "slice"
    size = "{} × {}".format(*layout.shape)
    if first.values.ndim == 2:
        each = "column" if layout.axis else "row"
        size += ", row by row" if layout.order == "C" else ", column by column"
    how_read = f"Each {each} of {name} is an image of {size}. {mapped}"
    remark = NO_PICTURES.format(name) if is_doubtful else ""
    return Pictures(Album(images, header), labels, skipped, how_read, remark, source)


def all_variables(
    contents: Contents, claim: Claim, has_pictures: bool
) -> tuple[list[Variable], Skipped]:
    """Return the arrays and the columns of the tables, and the cells that could not be used."""
    variables = list(contents.variables)
    skipped: list[tuple[str, str]] = []
    tally = Tally(claim)
    largest = max((len(table.content) for table in contents.tables), default=0)
    for table in contents.tables:
        is_large = 2 * len(table.content) >= largest
        is_the_set = is_large and not has_pictures
        if contents.variables and table.file.suffix.lower() in NOTES:
            continue
        try:
            columns, slips = variables_in(sheet_of(table), tally, is_the_set)
        except InputError as error:
            if is_the_set:
                raise
            columns, slips = [unusable(table.file, str(error))], []
        variables += columns
        skipped += slips
    return variables, skipped


def _of_photos(contents: Contents) -> Pictures:
    photos = contents.photos
    apart = photos_apart(photos)
    album = photos.only(sorted(set(range(len(photos))) - set(apart))) if apart else photos
    labels, unused = labels_from_lists(album.files, contents.tables)
    arrays = dict.fromkeys(str(variable.file) for variable in contents.variables)
    skipped = [*contents.skipped, *unused, *((file, "It is not a photo.") for file in arrays)]
    skipped += [(photos.files[index], APART) for index in apart]
    left_out = photos.only(apart) if apart else None
    return Pictures(album, labels, sorted(skipped), remark=contents.remark, apart=left_out)


def _of_numbers(contents: Contents, hints: Hints, claim: Claim) -> Pictures:
    variables, slips = all_variables(contents, claim, has_pictures=bool(contents.variables))
    if not hints.shape and (singles := _single_pictures(variables)):
        return _of_single_pictures(singles, contents, hints.colour)
    readings = readings_of(variables, hints.shape, hints.order)
    source = ArraySource(variables, readings, readings[0])
    found = of_arrays(source, is_guess=not hints.shape, colour=hints.colour)
    return replace(found, skipped=[*found.skipped, *slips])


def _single_pictures(variables: Sequence[Variable]) -> list[Variable]:
    """Return the arrays of the commonest shape, if there are several and each is one picture."""
    numeric = [v for v in variables if v.values.ndim in (2, 3) and v.values.dtype.kind in "biuf"]
    shapes = Counter(variable.values.shape for variable in numeric).most_common(1)
    alike = [variable for variable in numeric if variable.values.shape == shapes[0][0]]
    if len(alike) < 2:
        return []
    some = alike[:: 1 + len(alike) // 9]
    if alike[0].values.ndim == 3:
        return [] if may_be_images(alike[0]) else alike
    return alike if 2 * sum(is_one_picture(v.values) for v in some) > len(some) else []


def _of_single_pictures(singles: list[Variable], contents: Contents, colour: bool) -> Pictures:
    def path(variable: Variable) -> PurePosixPath:
        return variable.file if is_file_each else variable.file.with_name(variable.name)

    used = {variable.file for variable in singles}
    is_file_each = len(used) == len(singles)
    singles = sorted(singles, key=lambda variable: path_order(path(variable)))
    stack = checks.as_numbers(np.array([variable.values for variable in singles]), "images")
    images, mapped = grey_levels([stack], colour)
    album = Album(images, tuple(str(path(variable)) for variable in singles))

    lists = [table for table in contents.tables if table.file not in used]
    labels, skipped = labels_from_lists(album.files, lists)
    size = "{} × {}".format(*images.shape[1:3])
    others = dict.fromkeys(str(v.file) for v in contents.variables if v.file not in used)
    skipped = [*skipped, *((file, f"It is not a picture of {size}.") for file in others)]
    return Pictures(album, labels, skipped, f"Each file is an image of {size}. {mapped}")
