"""Decide which row of a table is its header, and where its values start."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from pca_core.errors import InputError
from pca_core.importing.propose import names
from pca_core.importing.propose.labels_from_paths import SUFFIX
from pca_core.importing.read.tables import LOOKED_AT, Row, Table
from pca_core.importing.spelling import tidy

FEWEST_PIXELS = 16
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan|[-+]?inf", re.IGNORECASE)
WITHIN_A_FIELD = str.maketrans(dict.fromkeys("[](),;\n\r", " "))
BLANKS = ("", "na", "n/a", "nan", "null")


@dataclass(frozen=True, eq=False)
class Sheet:
    """A sheet is a table whose header has been found."""

    table: Table
    names: list[str]  # "column 3" for one that has none
    kinds: list[str]  # what each column mostly holds: see `kind_of`
    first_row: int  # the number of the first row of values
    has_header: bool

    def rows(self) -> Iterator[Row]:
        """Yield the rows of values. None of them has more cells than there are columns."""
        width = len(self.names)
        for number, cells in self.table.rows():
            if number < self.first_row:
                continue
            if any(cells[width:]):
                raise InputError(
                    f"In {self.table.file.name}, row {number} has {len(cells)} values, and the "
                    f"others have {width}. Correct that row, or leave it out."
                )
            yield number, cells[:width]


def sheet_of(table: Table) -> Sheet:
    """Find the header. Titles, units and a second row of headings are passed over."""
    rows = [(n, list(map(str.strip, cells))) for n, cells in islice(table.rows(), LOOKED_AT)]
    if not rows:
        raise InputError(f"{table.file.name} is empty.")
    width = max(Counter(len(cells) for _, cells in rows).items(), key=lambda pair: pair[::-1])[0]
    full = [cells for _, cells in rows if len(cells) == width]
    usual = full[len(full) // 2 :][:5]
    kinds = [_usual_kind(column) for column in zip(*usual, strict=True)]

    start = next((i for i, (_, cells) in enumerate(rows) if _holds_values(cells, kinds)), None)
    if start is None:
        raise InputError(f"{table.file.name} has a header, but no rows of values below it.")
    # Units and group titles repeat themselves or leave gaps. The header names each column.
    header = max((cells for _, cells in rows[:start]), key=_distinct, default=[])
    has_header = len(header) >= width - 1 and _distinct(header) >= min(2, width)
    if not has_header:
        header = []
    elif not kinds[-1] and len(header) < width:
        header = [*header, ""]  # a separator ends each row of values
    header = [""] * (width - len(header)) + header  # R leaves out the name of its index
    columns = [tidy(name.strip("# ")) or f"column {i}" for i, name in enumerate(header, 1)]
    kinds += [""] * (len(columns) - width)
    return Sheet(table, columns, kinds, rows[start][0], has_header)


def kind_of(cell: str) -> str:
    """Return "number", "packed" for many numbers in one cell, "file", "text", or "" for a blank."""
    if NUMBER.fullmatch(cell):
        return "number"
    if cell.lower() in BLANKS:
        return ""
    words = cell.translate(WITHIN_A_FIELD).split()
    if len(words) >= FEWEST_PIXELS and NUMBER.fullmatch(words[0]):
        return "packed"
    return "file" if SUFFIX.search(cell) or re.search(r"\w[/\\].*\d", cell) else "text"


def _usual_kind(column: tuple[str, ...]) -> str:
    kinds = Counter(filter(None, map(kind_of, column)))
    return kinds.most_common(1)[0][0] if kinds else ""


def _distinct(cells: list[str]) -> int:
    return len(set(cells) - {""})


def _holds_values(cells: list[str], kinds: list[str]) -> bool:
    """Return whether a row is like those below. One odd cell is a fault, and makes no header."""
    if sum(map(bool, cells)) < min(2, sum(map(bool, kinds))) or _numbers_the_columns(cells):
        return False
    pairs = [(kind, kind_of(cell)) for kind, cell in zip(kinds, cells, strict=False)]
    for telling in ("packed", "file"):
        if telling in kinds:
            return (telling, telling) in pairs
    if "number" in kinds:
        found = [own for kind, own in pairs if kind == "number" and own]
        return 2 * found.count("number") >= max(1, len(found))
    # In a table of words alone, only its words can show that a row is the header.
    is_heading = [names.is_called_people(c) or names.is_called_class(c) for c in cells]
    return not any(is_heading) and len(cells) < FEWEST_PIXELS and not _calls_a_file(cells)


def _calls_a_file(cells: list[str]) -> bool:
    return any(map(names.GENERAL.fullmatch, cells))


def _numbers_the_columns(cells: list[str]) -> bool:
    """Return whether a row counts 0, 1, 2 and so on, as the header that pandas writes does."""
    whole = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return len(whole) >= FEWEST_PIXELS and whole[0] < 3 and set(np.diff(whole)) == {1}
