"""Compare and sort names that people have typed."""

import re
import unicodedata
from collections.abc import Sequence

from pca_core.images.dataset import UNNAMED


def tidy(name: str) -> str:
    """Return a name with plain single spaces, because a non-breaking space looks the same."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def comparable(name: str) -> str:
    """Return the form in which Ada equals ada, and the two ways of writing é are equal."""
    return tidy(name).casefold()


def one_spelling(names: Sequence[str]) -> list[str]:
    """Return the names with each person's first spelling, and `UNNAMED` for an empty name."""
    spellings = {"": UNNAMED}
    spelt = {
        name: spellings.setdefault(comparable(name), tidy(name)) for name in dict.fromkeys(names)
    }
    return [spelt[name] for name in names]


def natural_order(text: str) -> list[tuple[int, str]]:
    """Return a sort key with which s2 comes before s10, in any letter case."""
    parts = re.findall(r"(\d{1,18})|(\D+)", unicodedata.normalize("NFC", text).casefold())
    return [(int(number) if number else -1, word) for number, word in parts]
