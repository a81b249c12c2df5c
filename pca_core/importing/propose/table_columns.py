"""Decide which columns of a table are pixels, and which are labels."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

import numpy as np

from pca_core.arrays import Array
from pca_core.images.dataset import UNNAMED
from pca_core.importing import limits
from pca_core.importing.propose import table_pixels
from pca_core.importing.propose.table_header import BLANKS, FEWEST_PIXELS, Sheet
from pca_core.importing.read.arrays import Tally, Variable
from pca_core.importing.read.skipped import Skipped
from pca_core.importing.read.tables import Row
from pca_core.importing.spelling import tidy

CELLS_AT_ONCE = 500_000  # few enough to be small as text
# 007 is a name, and so is a number that is too long for a float.
LABEL_NUMBER = re.compile(r"[-+]?((0|[1-9]\d{0,14})(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?")
FEWEST_NUMBERS = 3  # beside which a single word is a slip
MEANS = "It holds the means of the others, and is not an image."


def variables_in(sheet: Sheet, tally: Tally, is_the_set: bool) -> tuple[list[Variable], Skipped]:
    """Return the pixels as one matrix, named like the file, and each other column by itself.

    A few columns of numbers are labels, unless this table `is_the_set`.
    """
    file = sheet.table.file
    pixels = pixel_columns(sheet, is_the_set)
    blocks, rows = _split(sheet, pixels, tally)
    variables = []
    skipped = []
    if blocks:
        values = np.concatenate(blocks)
        if table_pixels.ends_with_means(values, file.name):
            values, rows = table_pixels.compact(values[:-1]), rows[:-1]
            skipped.append((f"The last row of {file.name}", MEANS))
        headings = sheet.names[pixels.start : pixels.stop]
        variables.append(table_pixels.pixel_matrix(file, values, headings))

    names = [file.stem] if sheet.names == ["column 1"] else sheet.names
    labels, slips = label_columns(sheet, [n for i, n in enumerate(names) if i not in pixels], rows)
    variables += [Variable(name, file, values) for name, values in labels.items()]
    return variables, [*skipped, *slips]


def pixel_columns(sheet: Sheet, is_the_set: bool) -> range:
    """Return the places of the pixels. Labels that are numbers may still be at either end."""
    kinds = sheet.kinds
    if "packed" in kinds:
        return range(kinds.index("packed"), kinds.index("packed") + 1)
    patterns = [re.sub(r"\d+", "#", name) for name in sheet.names]
    commonest, count = Counter(patterns).most_common(1)[0]
    is_of_names = commonest.endswith(".#") and commonest[:-2] in patterns  # Ada, Ada.1, Ada.2, Bo
    has_no_pattern = 2 * count < len(patterns) or is_of_names
    numeric = [
        place
        for place, kind in enumerate(kinds)
        if kind == "number" and (has_no_pattern or patterns[place] == commonest)
    ]
    if len(numeric) < 2:
        return range(0)
    first, last = numeric[0], numeric[-1]
    is_enough = last - first >= FEWEST_PIXELS - 1
    is_few_images = is_the_set and set(kinds) <= {"number", ""}  # one image per column
    return range(first, last + 1) if is_enough or is_few_images else range(0)


def label_columns(
    sheet: Sheet, names: Sequence[str], rows: Sequence[Row]
) -> tuple[dict[str, Array], Skipped]:
    """Return the columns that are not empty, and the cells that are slips among numbers."""
    labels: dict[str, Array] = {}
    slips = []
    for place, name in enumerate(names):
        texts = [tidy(cells[place]) if place < len(cells) else "" for _, cells in rows]
        numbers = texts if sheet.table.separator == "," else [t.replace(",", ".") for t in texts]
        filled = [i for i, text in enumerate(texts) if text.lower() not in BLANKS]
        odd = [i for i in filled if not LABEL_NUMBER.fullmatch(numbers[i])]
        is_slip = len(odd) == 1 and len(filled) > FEWEST_NUMBERS and not texts[odd[0]].isdecimal()
        if not filled:
            continue
        if name in labels:
            name = f"{name} {place + 1}"
        if odd and not is_slip:
            labels[name] = np.array([text or UNNAMED for text in texts])
            continue
        if is_slip:
            where = f"{sheet.table.file.name}, row {rows[odd[0]][0]}, “{name}”"
            slips.append((where, f"“{texts[odd[0]][:20]}” is not a number, so it counts as blank."))
            filled.remove(odd[0])
        labels[name] = np.full(len(rows), np.nan)
        labels[name][filled] = [float(numbers[i]) for i in filled]
    return labels, slips


def _split(sheet: Sheet, pixels: range, tally: Tally) -> tuple[list[Array], list[Row]]:
    """Return the pixels in blocks of rows, and the rows without their pixels."""
    name = sheet.table.file.name
    count = len(pixels)
    if "packed" in sheet.kinds:
        first = next(sheet.rows())[1]
        count = len(table_pixels.pixel_text(sheet, first[pixels.start : pixels.stop]).split())
    blocks: list[Array] = []
    others: list[Row] = []
    rows = sheet.rows()
    at_once = min(1 + CELLS_AT_ONCE // (count + len(sheet.names)), limits.MAX_ROWS + 1)
    while block := list(islice(rows, at_once)):
        if pixels:
            blocks.append(table_pixels.pixel_block(sheet, pixels, block, count))
            tally.add(name, 2 * blocks[-1].nbytes)  # once more as they are joined
        if len(others) <= limits.MAX_ROWS < len(others) + len(block):
            table_pixels.check_length(name, blocks)
        others += [(n, cells[: pixels.start] + cells[pixels.stop :]) for n, cells in block]
    return blocks, others
