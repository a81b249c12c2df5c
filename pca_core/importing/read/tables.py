"""Read a text table as rows of cells. The standard library decodes it and splits it."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from pca_core.errors import InputError

# A separator in the front of this list wins, so that 1,5;2,5 is two numbers.
SEPARATORS = ";\t,| "
ONE_COLUMN = "\x1f"  # a separator that no table has, for a line without any other
LOOKED_AT = 30  # lines
SNIFFED = 1000  # characters at each end of a line

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells

csv.field_size_limit(2**30)  # all the pixels of an image may be in one field


@dataclass(frozen=True, eq=False)
class Table:
    file: PurePosixPath
    content: bytes

    @cached_property
    def separator(self) -> str:
        lines = [line.strip("\r\n") for line in islice(self._lines(), LOOKED_AT) if line.strip()]
        # Titles stand at the top and notes at the end, so the middle line is a typical one.
        # If NumPy has spread one field over several lines, only the first has the separator.
        line = next((line for line in lines if '"[' in line), None)
        line = line or (lines[len(lines) // 2] if lines else "")
        sniffer = csv.Sniffer()
        sniffer.preferred = list(SEPARATORS)
        sample = line[:SNIFFED] + line[SNIFFED:][-SNIFFED:] + ONE_COLUMN
        return sniffer.sniff(sample, SEPARATORS + ONE_COLUMN).delimiter

    def rows(self) -> Iterator[Row]:
        """Yield the rows that are not empty."""
        lines = map(str.strip, self._lines()) if self.separator == " " else self._lines()
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
        number = 0
        try:
            for number, cells in enumerate(reader, 1):
                if any(map(str.strip, cells)):
                    yield number, cells
        except csv.Error as error:
            raise InputError(
                f"In {self.file.name}, row {number + 1} has a quote that does not close its "
                "field. Correct that row, or leave it out."
            ) from error

    def _lines(self) -> Iterator[str]:
        try:
            yield from io.TextIOWrapper(io.BytesIO(self.content), "utf-8-sig", newline="")
        except UnicodeError as error:
            name = self.file.name
            raise InputError(f"{name} is not text in UTF-8. Save it as “CSV UTF-8”.") from error
