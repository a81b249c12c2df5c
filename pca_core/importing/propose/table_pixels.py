"""Read a table's pixels as one matrix, or name the cell that is no pixel."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.importing import limits
from pca_core.importing.propose.table_header import FEWEST_PIXELS, NUMBER, WITHIN_A_FIELD, Sheet
from pca_core.importing.read.arrays import Variable
from pca_core.importing.read.tables import Row

PLACE = re.compile(r"(column |[vx]|var|unnamed: )?\d+", re.IGNORECASE)  # a program's header


def pixel_block(sheet: Sheet, columns: range, rows: Sequence[Row], count: int) -> Array:
    """Return the pixels of some rows, (rows, count), in the smallest type that holds them."""
    lines = [pixel_text(sheet, cells[columns.start : columns.stop]) for _, cells in rows]
    try:
        values = np.loadtxt([line.strip() or "nan" for line in lines], ndmin=2, comments=None)
        if values.shape == (len(rows), count) and np.isfinite(values).all():
            return compact(values)
    except ValueError:
        pass  # its message counts rows within this block only
    faults = (_fault(sheet, columns, row, count) for row in rows)
    raise InputError(f"In {sheet.table.file.name}, {next(filter(None, faults))}.")


def pixel_text(sheet: Sheet, cells: list[str]) -> str:
    """Return a row's pixels with spaces between them."""
    text = " ".join(cells)
    if "packed" in sheet.kinds:
        return text.translate(WITHIN_A_FIELD)
    return text if sheet.table.separator == "," else text.replace(",", ".")


def _fault(sheet: Sheet, columns: range, row: Row, count: int) -> str:
    number, cells = row
    if len(cells) < columns.stop:
        return (
            f"row {number} ends after {len(cells)} values, and the others have {len(sheet.names)}"
        )
    is_packed = "packed" in sheet.kinds
    own = cells[columns.start : columns.stop]
    pixels = pixel_text(sheet, own).split() if is_packed else own
    for place, cell in enumerate(pixels, 1):
        text = pixel_text(sheet, [cell]).strip()
        is_number = NUMBER.fullmatch(text) and text.isascii() and "," not in text
        if not is_number or not np.isfinite(float(text)):
            found = f"“{cell[:20]}”" if text else "nothing"
            where = f"pixel {place}" if is_packed else f"column {columns.start + place}"
            return f"row {number}, {where} holds {found} in place of a pixel"
    if len(pixels) != count:
        return f"row {number} has {len(pixels):,} pixels, and the first has {count:,}"
    return ""


def check_length(name: str, blocks: list[Array]) -> None:
    """Refuse a table that has passed the limit of rows, unless each column is one large image.

    Its rows are then neighbouring pixels, which differ far less than two rows taken at random.
    """
    if blocks:
        every = max(1, blocks[0].shape[1] // 64)
        some = np.concatenate([block[:, ::every] for block in blocks], dtype=np.float32)
        shuffled = np.random.default_rng(0).permutation(some)
        # The median over the columns, because one of them may be an index.
        neighbours, at_random = (
            np.median(np.abs(np.diff(rows, axis=0)).mean(axis=0)) for rows in (some, shuffled)
        )
        if neighbours < at_random / 2:
            return
    raise InputError(f"{name} has more rows than the limit of {limits.MAX_ROWS:,}. Save fewer.")


def counts_up(values: Array) -> bool:
    """Return whether the values are 0, 1, 2 and so on, or the same from 1."""
    is_list = values.ndim == 1 and len(values) >= FEWEST_PIXELS and values.dtype.kind in "iuf"
    return bool(is_list and values[0] in (0, 1) and (np.diff(values) == 1).all())


def ends_with_means(values: Array, name: str) -> bool:
    """Return whether the last row holds the means of the others. A row of totals is refused."""
    few = values[:, :: max(1, values.shape[1] // 64)].astype(float)
    if len(few) <= 3 or not few[-1].any():
        return False
    if np.allclose(few[:-1].sum(axis=0), few[-1], rtol=1e-3):
        raise InputError(f"In {name}, the last row holds the totals of the others. Leave it out.")
    # The median, because an index or a numeric label among the columns has no mean.
    misses = np.abs(few - few[:-1].mean(axis=0))[:, np.ptp(few[:-1], axis=0) > 0]
    return bool(misses.size and np.median(misses[-1]) < np.median(misses[:-1], axis=1).min() / 8)


def pixel_matrix(file: PurePosixPath, values: Array, names: list[str]) -> Variable:
    """Drop an index, and sort numbered columns, among which p10 may have come before p2."""
    first = int(counts_up(values[:, 0]))
    if first:
        values, names = compact(values[:, 1:]), names[1:]
    parts = [re.fullmatch(r"(\D*)(\d{1,9})", name) for name in names]
    numbers = [int(part[2]) for part in parts if part and parts[0] and part[1] == parts[0][1]]
    is_numbered = len(set(numbers)) == values.shape[1]
    if is_numbered and numbers != sorted(numbers):
        values = values[:, np.argsort(numbers)]
        names = [names[place] for place in np.argsort(numbers)]
    says_more = len(names) == values.shape[1] and not all(map(PLACE.fullmatch, names))
    header = tuple(names) if says_more else ()
    return Variable(file.stem, file, values, header=header, first_column=1 + first)


def compact(values: Array) -> Array:
    low, high = float(values.min()), float(values.max())
    if max(-low, high) < 2**31 and (values.dtype.kind in "iu" or (values == np.rint(values)).all()):
        return values.astype(np.min_scalar_type(int(high)) if low >= 0 else np.int32)
    return values.astype(np.float32)
