"""Write CSV files that a spreadsheet reads as they were meant."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence

from pca_core import measures
from pca_core.arrays import batches
from pca_core.images.dataset import Dataset
from pca_core.runtime.fits import cached_model

MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# Text that starts with a letter, and that a spreadsheet still takes for something else.
LOOKS_LIKE_A_VALUE = re.compile(rf"true|false|{MONTH}[ ./-]?\d[\d ,./-]*", re.IGNORECASE)


def weights_csv(dataset: Dataset, k: int) -> bytes:
    model = cached_model(dataset)
    texts = {"file": dataset.traits.files} if dataset.traits.files else {}
    columns = [*texts.values(), *(values.tolist() for values in dataset.labels.values())]

    def rows() -> Iterator[list[object]]:
        weights = (row for batch in batches(dataset.images) for row in model.project(batch, k))
        for index, row in enumerate(weights):
            yield [index, *(_as_text(column[index]) for column in columns), *row.round(6).tolist()]

    head = ["image", *texts]
    weights = [f"weight_{i}" for i in range(1, k + 1)]
    for name in dataset.labels:
        while name in head or re.fullmatch(r"weight_\d+", name):
            name = f"label_{name}"
        head.append(str(_as_text(name)))
    # The byte order mark tells Excel that names are in UTF-8.
    return _csv(head + weights, rows(), encoding="utf-8-sig")


def spectrum_csv(dataset: Dataset) -> bytes:
    model = cached_model(dataset)
    per_pixel = measures.typical_error(model, len(dataset.images))
    variances = ["", *model.variances]  # there is no eigenface 0
    rows = zip(range(model.rank + 1), variances, model.kept, model.errors, per_pixel, strict=True)
    return _csv(["k", "variance", "share_kept", "total_squared_error", "error_per_pixel"], rows)


def text_table(head: Sequence[str], rows: Iterable[Iterable[str]]) -> bytes:
    """Return a table whose cells all stay text in a spreadsheet."""
    return _csv(head, ([cell and _as_text(cell) for cell in row] for row in rows), "utf-8-sig")


def _as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would read as a formula, number or date."""
    if isinstance(value, str) and (not value[:1].isalpha() or LOOKS_LIKE_A_VALUE.fullmatch(value)):
        return f"'{value}"
    if isinstance(value, float) and math.isnan(value):
        return ""
    return value


def _csv(head: Sequence[str], rows: Iterable[Iterable[object]], encoding: str = "utf-8") -> bytes:
    text = io.StringIO()
    # All text is quoted, so that a semicolon in it cannot start a cell either.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(head)
    writer.writerows(rows)
    return text.getvalue().encode(encoding, "backslashreplace")
