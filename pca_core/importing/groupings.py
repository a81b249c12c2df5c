"""Ways to group photos into people: by each piece of their paths, or by a label."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pca_core.arrays import Array
from pca_core.importing.subjects import UNNAMED, comparable, one_spelling, unnumbered

MOST_PIECES = 5  # of each kind, in one name
PHOTO_SUFFIX = re.compile(r"\.(jpe?g|png|gif|bmp|tiff?|p[gpbn]m|webp|avif|hei[cf])$", re.IGNORECASE)
PARTS = re.compile(r"[^ _.,()-]+")
RUNS = re.compile(r"\d+|[^\W\d_]+")
NUMBERS = re.compile(r"\d+")
WORDS = re.compile(r"[^\W\d_]+")
LAST_WORD = re.compile(r"(?<=\d)\D+$")


@dataclass(frozen=True, eq=False)
class Grouping:
    title: str  # on the page
    label: str  # among the set's labels, and for `load_dataset(subject=)`
    values: Sequence[str] | Array  # one for each photo: pieces of their paths, or a label
    is_whole: bool = True  # false for a finer cut, which is listed only if the photos speak for it

    @cached_property
    def subjects(self) -> Array:
        if isinstance(self.values, np.ndarray):
            return self.values
        return np.array(one_spelling(self.values))

    @cached_property
    def codes(self) -> Array:
        """The groups, numbered as they come, so equal for equal groupings. -1 is for no name."""
        values = self.values.tolist() if isinstance(self.values, np.ndarray) else self.values
        numbers: dict[object, int] = {"": -1, UNNAMED: -1}
        code_of = {}
        for value in dict.fromkeys(values):
            key = comparable(value) if isinstance(value, str) else value
            code_of[value] = numbers.setdefault(key, len(numbers) - 2)
        return np.array([code_of[value] for value in values])

    @cached_property
    def count(self) -> int:
        """Of people."""
        return int(self.codes.max()) + 1

    def splits(self, other: "Grouping") -> bool:
        """Whether each of its groups lies within one of the other's."""
        pairs = (self.codes + 1) * (other.count + 1) + other.codes + 1
        return len(np.unique(pairs)) == len(np.unique(self.codes))

    def is_variant_of(self, people: "Grouping") -> bool:
        """True if it only merges a few of the people, as their first names do."""
        return people.splits(self) and 3 * self.count > 2 * people.count


def groupings_by_path(files: Sequence[str]) -> Iterator[Grouping]:
    """Many group alike. Of those, the first has the best names."""
    paths = [file.split("/") for file in files]
    folders = [path[:-1] for path in paths]
    stems = [PHOTO_SUFFIX.sub("", path[-1]) for path in paths]
    for level in range(max(map(len, folders))):
        yield Grouping(f"Folder level {level + 1}", f"folder {level + 1}", _at(folders, level))
    innermost = _at(folders, -1)
    yield Grouping("The innermost folder", "innermost folder", innermost, is_whole=False)
    yield Grouping("All folders together", "folders", list(map("/".join, folders)), is_whole=False)
    yield from _pieces(stems, "file name", "name")
    yield Grouping("The file name", "file name", stems)
    yield from _pieces(innermost, "folder name", "folder", is_whole=False)


def _pieces(texts: list[str], what: str, short: str, is_whole: bool = True) -> Iterator[Grouping]:
    """Counted from the end too, where names have more pieces and fewer."""

    def each(cut: Callable[[str], list[str]]) -> list[list[str]]:
        pieces = {text: cut(text) for text in set(texts)}
        return [pieces[text] for text in texts]

    def fine(title: str, label: str, values: list[str]) -> Grouping:
        return Grouping(title, f"{short} {label}", values, is_whole=False)

    def from_both_ends(noun: str, pieces: list[list[str]], whole: bool) -> Iterator[Grouping]:
        lengths = set(map(len, pieces))
        for place in range(1, min(max(lengths), MOST_PIECES) + 1):
            piece = f"{noun} {place}"
            title = f"{piece.capitalize()} of the {what}"
            yield Grouping(title, f"{short} {piece}", _at(pieces, place - 1), whole)
            if len(lengths) > 1:
                yield fine(f"{title}, from its end", f"{noun} -{place}", _at(pieces, -place))

    parts = each(PARTS.findall)
    if max(map(len, parts)) > 1:
        bare = [unnumbered(text) for text in texts]
        if (
            len({tuple(LAST_WORD.findall(text)) for text in set(bare)}) == 1
        ):  # as in s1_photo and s2_photo
            bare = [LAST_WORD.sub("", text) for text in bare]
        yield fine(f"The {what} without its numbering", "without numbering", bare)
        for end, kept in (("last", slice(-1)), ("first", slice(1, None))):
            rest = ["_".join(pieces[kept] or pieces) for pieces in parts]
            yield fine(f"The {what} without its {end} part", f"without {end} part", rest)
        yield from from_both_ends("part", parts, is_whole)

    starts = each(lambda text: [text[: run.end()] for run in RUNS.finditer(text)])
    for place in range(min(max(map(len, starts)) - 1, MOST_PIECES)):
        yield fine(
            f"The start of the {what}, up to piece {place + 1}",
            f"start {place + 1}",
            _at(starts, place),
        )
    yield from from_both_ends("number", each(NUMBERS.findall), whole=False)
    yield from from_both_ends("word", each(WORDS.findall), whole=False)


def _at(lists: list[list[str]], place: int) -> list[str]:
    return [pieces[place] if -len(pieces) <= place < len(pieces) else "" for pieces in lists]
