"""Tables as people save them: of pixels, or of file names and labels."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.images.archives import UNREADABLE, Member, damaged
from pca_core.importing.labels import counts_up
from pca_core.importing.limits import MAX_ROWS
from pca_core.importing.subjects import tidy
from pca_core.importing.variables import Tally, Variable

SEPARATORS = (";", "\t", ",", "|", " ")
LOOKED_AT = 30  # lines
CELLS_AT_ONCE = 4_000_000  # few enough to be small as floats
FEWEST_PIXELS = 16
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|nan|[-+]?inf|", re.IGNORECASE)
LABEL_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]\d+)?")  # 007 is a name
BLANKS = ("", "na", "n/a", "nan", "null")
PLACE = re.compile(
    r"(column |[vx]|var|unnamed: )?\d+", re.IGNORECASE
)  # a header that a program made
MEANS = "It holds the means of the others, and is no image."
WITHIN_A_FIELD = str.maketrans(dict.fromkeys("[](),;\n\r", " "))


@dataclass(frozen=True)
class Form:
    separator: str
    skipped: int  # lines before the first row of values
    names: list[str]
    first_rows: list[list[str]]


def from_table(member: Member, tally: Tally, is_the_set: bool = False) -> list[Variable]:
    """The pixels as one matrix, named like the file, and each other column by itself.

    A few columns of numbers are labels, unless this table `is_the_set`.
    """
    import pandas

    name = member.name.name
    try:
        form = _form(member)
        pixels, packed = _pixel_columns(form, is_the_set)
        rest = sorted(set(range(len(form.names))) - set(pixels))
        blocks = []
        others = []
        rows = 0
        for chunk in _chunks(member, form, pixels, packed):
            # Taking out the few other columns is much quicker than picking the pixels.
            others.append(pandas.DataFrame({i: chunk.pop(i) for i in rest}))
            if pixels and len(chunk):
                block = (_unpacked if packed else _numbers)(chunk, form, name)
                blocks.append(_compact(block))
                tally.add(name, 2 * blocks[-1].nbytes)  # once more as they are joined
            if rows <= MAX_ROWS < rows + len(chunk):
                _check_long(form, blocks, name)
            rows += len(chunk)
    except UnicodeError as error:
        raise InputError(f"{name} is not text in UTF-8. Save it as “CSV UTF-8”.") from error
    except pandas.errors.ParserError as error:
        found = re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", str(error))
        problem = (
            "row {1} has {2} values, and the others {0}".format(*found.groups())
            if found
            else "a quote is never closed"
        )
        raise InputError(f"In {name}, {problem}. Mend that row, or leave it out.") from error
    except (*UNREADABLE, csv.Error) as error:
        raise damaged(name) from error
    if form.names == ["column 1"]:
        form = replace(form, names=[member.name.stem])
    columns = pandas.concat(others).fillna("")
    variables = []
    if blocks:
        values = np.concatenate(blocks)
        if _ends_with_means(values, name):
            values, columns = _compact(values[:-1]), columns.iloc[:-1]
            variables.append(Variable(f"The last row of {name}", member.name, np.empty(0), MEANS))
        variables.insert(0, _matrix(member, values, [form.names[i] for i in pixels]))
    for i in columns:
        if any(columns[i]):
            variables.append(Variable(form.names[i], member.name, _labels(columns[i], form)))
    return variables


def _check_long(form: Form, blocks: list[Array], name: str) -> None:
    """Past the limit, read on only in a list of files, or if each column is one large image.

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
    elif "file" in map(_kind, form.first_rows[0]):
        return
    raise InputError(f"{name} has more rows than the limit of {MAX_ROWS:,}. Save fewer.")


def _ends_with_means(values: Array, name: str) -> bool:
    """Of the other rows, perhaps rounded. A row of their totals is refused."""
    few = values[:, :: max(1, values.shape[1] // 64)].astype(float)
    if len(few) <= 3 or not few[-1].any():
        return False
    if np.allclose(few[:-1].sum(axis=0), few[-1], rtol=1e-3):
        raise InputError(f"In {name}, the last row holds the totals of the others. Leave it out.")
    # The median, because an index or a numeric label among the columns has no mean.
    misses = np.abs(few - few[:-1].mean(axis=0))[:, np.ptp(few[:-1], axis=0) > 0]
    return bool(misses.size and np.median(misses[-1]) < np.median(misses[:-1], axis=1).min() / 8)


def _matrix(member: Member, values: Array, names: list[str]) -> Variable:
    """Without an index. Numbered columns go by their numbers: as text, p10 would come before p2."""
    first = int(counts_up(values[:, 0]))
    if first:
        values, names = _compact(values[:, 1:]), names[1:]
    parts = [re.fullmatch(r"(\D*)(\d{1,9})", name) for name in names]
    numbers = [int(part[2]) for part in parts if part and parts[0] and part[1] == parts[0][1]]
    is_numbered = len(set(numbers)) == values.shape[1]
    if is_numbered and numbers != sorted(numbers):
        values = values[:, np.argsort(numbers)]
        names = [names[place] for place in np.argsort(numbers)]
    says_more = len(names) == values.shape[1] and not all(map(PLACE.fullmatch, names))
    header = tuple(map(tidy, names)) if says_more else ()
    return Variable(member.name.stem, member.name, values, header=header, first_column=1 + first)


def _form(member: Member) -> Form:
    """The separator is the one that cuts most of the first lines into equally many fields."""
    csv.field_size_limit(2**30)
    with io.TextIOWrapper(member.open(), "utf-8-sig") as text:
        lines = list(islice(text, LOOKED_AT))
    if "\0" in "".join(lines[:2]):
        raise UnicodeError

    def cut(separator: str) -> list[list[str]]:
        trimmed = (line.strip() if separator == " " else line for line in lines)
        return list(csv.reader(trimmed, delimiter=separator, skipinitialspace=True))

    def usual(rows: list[list[str]]) -> tuple[int, int]:
        counts = Counter(len(row) for row in rows if any(row))
        return max(counts.items(), key=lambda pair: pair[::-1], default=(0, 0))

    filled = sum(bool(line.strip()) for line in lines)
    options = ((separator, rows := cut(separator), *usual(rows)) for separator in SEPARATORS)
    separator, rows, width, _ = next(
        (option for option in options if option[2] > 1 and 2 * option[3] >= filled),
        (",", cut(","), *usual(cut(","))),
    )
    if not width:
        raise InputError(f"{member.name.name} is empty.")
    # Titles and comments stand above the table. R leaves out the name of its index.
    start = next(
        i
        for i, row in enumerate(rows)
        if len(row) >= max(width - 1, min(width, 2)) and sum(map(bool, row)) >= min(width, 2)
    )
    head = [field.strip("# ") for field in rows[start]]
    body = [
        [field.strip() for field in row]
        for row in rows[start + 1 :]
        if len(row) == width and any(row)
    ]
    if body and not any(row[-1] for row in body):  # a separator ends each row of values
        head = [*head, ""][:width]
    head = [""] * (width - len(head)) + head[-width:]
    if body and _is_header(head, body):
        names = [name or f"column {i}" for i, name in enumerate(head, 1)]
        return Form(separator, start + 1, names, body)
    return Form(separator, start, [f"column {i + 1}" for i in range(width)], [head, *body])


def _is_header(head: list[str], body: list[list[str]]) -> bool:
    whole = [int(field) for field in head if field.isdecimal()]
    if len(whole) >= FEWEST_PIXELS and whole[0] < 3 and set(np.diff(whole)) == {1}:
        return True
    # Words above numbers, or above file names. One word among many numbers is a fault in a row.
    changes = sum(
        _kind(top) == "text" != _kind(below) for top, below in zip(head, body[0], strict=True)
    )
    return changes > (len(head) // 2 if len(head) > FEWEST_PIXELS else 0)


def _kind(field: str) -> str:
    if NUMBER.fullmatch(field):
        return "number"
    words = field.translate(WITHIN_A_FIELD).split()
    if len(words) >= FEWEST_PIXELS and NUMBER.fullmatch(words[0]):
        return "packed"
    return "file" if re.search(r"\.[a-z]{3,4}$|[/\\]", field, re.IGNORECASE) else "text"


def _pixel_columns(form: Form, is_the_set: bool) -> tuple[list[int], bool]:
    """And whether they are all in one field. Labels that are numbers may still be at either end."""
    kinds = [_kind(field) for field in form.first_rows[0]]
    if "packed" in kinds:
        return [kinds.index("packed")], True
    patterns = [re.sub(r"\d+", "#", name) for name in form.names]
    commonest, count = Counter(patterns).most_common(1)[0]
    is_of_names = commonest.endswith(".#") and commonest[:-2] in patterns  # Ada, Ada.1, Ada.2, Bo

    def is_pixel(i: int) -> bool:
        fields = [row[i] for row in form.first_rows]
        numeric = 2 * sum(bool(field and NUMBER.fullmatch(field)) for field in fields) > len(fields)
        return numeric and (patterns[i] == commonest or 2 * count < len(patterns) or is_of_names)

    columns = range(len(kinds))
    first, last = (next(filter(is_pixel, order), 0) for order in (columns, columns[::-1]))
    enough = last - first >= FEWEST_PIXELS - 1 or patterns[first] == patterns[last]
    enough |= is_the_set and set(kinds) == {"number"}  # a few images, one a column
    return list(range(first, last + 1)) if last > first and enough else [], False


def _chunks(member: Member, form: Form, pixels: list[int], packed: bool) -> Iterator[Any]:
    import pandas

    width = len(form.first_rows[0][pixels[0]]) // 2 if packed else len(form.names)
    with_comma = form.separator != "," and any(
        "," in row[i] for row in form.first_rows for i in pixels
    )
    texts = set(range(len(form.names))) - set([] if packed else pixels)
    with member.open() as stream:
        for chunk in pandas.read_csv(
            stream,
            sep=r"\s+" if form.separator == " " else form.separator,
            decimal="," if with_comma and not packed else ".",
            encoding="utf-8-sig",
            names=range(len(form.names)),
            converters=dict.fromkeys(texts, lambda text: text or None),  # `dtype` is far slower
            keep_default_na=False,
            na_values=[""],
            skiprows=form.skipped,
            skip_blank_lines=False,  # so that rows keep their numbers
            skipinitialspace=True,
            chunksize=min(max(LOOKED_AT, CELLS_AT_ONCE // width), MAX_ROWS + 1),
            low_memory=False,
        ):
            if not isinstance(chunk.index, pandas.RangeIndex):  # it takes the excess for an index
                where = f"In {member.name.name}, row {form.skipped + 1}"
                raise InputError(f"{where} has more values than the others.")
            yield chunk.dropna(how="all") if chunk.iloc[:, 0].hasnans else chunk


def _numbers(frame: Any, form: Form, name: str) -> Array:
    import pandas

    values = frame.to_numpy()
    if values.dtype.kind not in "iuf":
        values = frame.apply(pandas.to_numeric, errors="coerce").to_numpy(float)
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        row, column = np.argwhere(~np.isfinite(values))[0]
        where = f"In {name}, row {frame.index[row] + form.skipped + 1}"
        if frame.iloc[row, column:].isna().all():
            length = frame.columns[column]
            usual = len(form.names)
            raise InputError(f"{where} ends after {length} values, and the others have {usual}.")
        found = "nothing" if pandas.isna(cell := frame.iloc[row, column]) else f"“{cell!s:.20}”"
        where += f", column {frame.columns[column] + 1}"
        raise InputError(f"{where} holds {found} in place of a pixel.")
    return values


def _unpacked(frame: Any, form: Form, name: str) -> Array:
    column = frame.iloc[:, 0]
    fields = [field.translate(WITHIN_A_FIELD) for field in column.fillna("")]
    width = len(form.first_rows[0][column.name].translate(WITHIN_A_FIELD).split())
    try:
        values = np.loadtxt(fields, ndmin=2, comments=None)
        if values.shape == (len(fields), width) and np.isfinite(values).all():
            return values
    except ValueError:
        pass
    for row, words in zip(column.index + form.skipped + 1, map(str.split, fields), strict=True):
        for place, word in enumerate(words, 1):
            if not NUMBER.fullmatch(word) or word[-1].isalpha():
                raise InputError(
                    f"In {name}, row {row} has “{word[:20]}” in place of pixel {place}."
                )
        if len(words) != width:
            raise InputError(
                f"In {name}, row {row} has {len(words):,} pixels, and the first has {width:,}."
            )
    raise damaged(name)


def _compact(values: Array) -> Array:
    low, high = float(values.min()), float(values.max())
    if max(-low, high) < 2**31 and (values.dtype.kind in "iu" or (values == np.rint(values)).all()):
        return values.astype(np.min_scalar_type(int(high)) if low >= 0 else np.int32)
    return values.astype(np.float32)


def _labels(column: Any, form: Form) -> Array:
    """Numbers if all are that are filled in. The blanks among them are NaN."""
    texts = [tidy(text) for text in column]
    numbers = [text.replace(",", ".") for text in texts] if form.separator == ";" else texts
    is_blank = [text.lower() in BLANKS for text in texts]
    filled = [text for text, blank in zip(numbers, is_blank, strict=True) if not blank]
    if filled and all(map(LABEL_NUMBER.fullmatch, filled)):
        return np.where(is_blank, "nan", numbers).astype(float)
    return np.array(texts)
