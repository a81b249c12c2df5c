"""Group the pictures by each folder level, and by each piece of their names."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from pca_core.images.dataset import UNNAMED
from pca_core.importing.propose import names
from pca_core.importing.propose.grouping import Grouping, Says
from pca_core.importing.spelling import one_spelling

NAME = "name without numbering"
EACH_PHOTO = "file"
MOST_OF_ONE = 20  # photos that are added, and may be one person's because they came together
MOST_PIECES = 5  # of each kind, in one name
SUFFIX = re.compile(
    r"\.(jpe?g|png|gif|bmp|tiff?|p[gpbn]m|webp|avif|hei[cf]|npy|mat|txt|csv|tsv|dat)$",
    re.IGNORECASE,
)
PARTS = re.compile(r"[^ _.,()-]+")
LEADING_NUMBER = re.compile(r"\d{1,3}(?!\d)")
LETTER_BEFORE_COUNTER = re.compile(r"(?<=[ _.-])[a-z](?=\d+$)", re.IGNORECASE)
RUNS = re.compile(r"\d+|[^\W\d_]+")
NUMBERS = re.compile(r"\d+")
WORDS = re.compile(r"[^\W\d_]+")


def groupings_by_path(files: Sequence[str]) -> Iterator[Grouping]:
    """Yield the groupings. Many of them group alike, and then the first has the best names."""
    if not files:
        return
    paths = [file.split("/") for file in files]
    folders = [path[:-1] for path in paths]
    stems = [SUFFIX.sub("", path[-1]) for path in paths]
    levels = [_at(folders, level) for level in range(max(map(len, folders)))]
    innermost = _at(folders, -1)

    yield from _parts_of_the_set(levels, stems)
    for place, level in enumerate(levels, 1):
        grouping = _by_folder(f"Folder level {place}", f"folder {place}", level)
        # female/1 and male/1 are two people, whereas train/1 and test/1 are one.
        above = {tuple(path[:place]) for path in folders}
        is_recounted = grouping.mostly(str.isdecimal) and len(above) > len(set(level))
        yield replace(grouping, says=Says.NOTHING) if is_recounted else grouping
    yield _by_name(stems)
    if len(set(map(len, folders))) > 1:
        yield _by_folder("The innermost folder", "innermost folder", innermost, is_fragment=True)
    for title, label, start in [("All", "folders", 0), ("The last two", "last two folders", -2)]:
        joined = one_spelling(["/".join(path[start:]) for path in folders])
        yield Grouping(f"{title} folders together", label, np.array(joined), is_fragment=True)
    yield _by("The file name", "file name", stems, is_fragment=False)
    yield from _by_pieces(stems, "file name", "name")
    for grouping in _by_pieces(innermost, "folder name", "folder"):
        yield replace(grouping, is_fragment=True)


def each_photo(files: Sequence[str]) -> Grouping:
    """Return the grouping in which each photo is a different person."""
    stems = [SUFFIX.sub("", file) for file in files]
    if len(set(one_spelling(stems))) < len(stems):
        stems = [f"{file} ({place})" for place, file in enumerate(files, 1)]
    return Grouping("Each photo is a different person", EACH_PHOTO, np.array(stems))


def one_person(files: Sequence[str], archive: str) -> Grouping:
    """Name a few photos that are added to a set, by their folder, their names or their archive."""
    paths = [file.split("/") for file in files]
    stems = [SUFFIX.sub("", path[-1]) for path in paths]
    folder = _at(paths, -2)[0]
    is_few = len(files) <= MOST_OF_ONE and len({tuple(path[:-1]) for path in paths}) == 1
    by_name = _by_name(stems)
    holder = next(filter(names.may_be_persons_folder, [folder, archive]), "")
    if is_few and holder and (holder == folder or not by_name.is_stated):
        return _by("The folder", "folder", [holder] * len(files))
    is_meant = [
        len(files) <= MOST_OF_ONE
        and (names.is_personal_name(name) or names.PERSON_CODE.match(stem))
        for name, stem in zip(by_name.values.tolist(), stems, strict=True)
    ]
    return replace(by_name, values=np.where(np.array(is_meant, bool), by_name.values, UNNAMED))


def _by(title: str, label: str, texts: Sequence[str], is_fragment: bool = True) -> Grouping:
    grouping = Grouping(title, label, np.array(one_spelling(texts)), is_fragment=is_fragment)
    if grouping.mostly(names.is_condition):
        return replace(grouping, says=Says.NOT_PEOPLE)
    return grouping


def _parts_of_the_set(levels: list[list[str]], stems: list[str]) -> Iterator[Grouping]:
    """Yield the label `part`, if the names tell the training set from the test set."""
    for texts in (*levels, stems):
        parts = [found[0].lower() if (found := names.PART.search(text)) else "" for text in texts]
        if len(set(parts) - {""}) > 1 and 2 * parts.count("") < len(parts):
            yield _by("The part of the set", "part", parts, is_fragment=False)
            return


def _by_folder(title: str, label: str, folders: list[str], is_fragment: bool = False) -> Grouping:
    grouping = _by(title, label, folders, is_fragment)
    if not grouping.mostly(names.may_be_persons_folder):
        return grouping
    # A folder such as "unknown" beside the people's folders is not one more person.
    people = np.array([UNNAMED if names.is_common(name) else name for name in grouping.values])
    is_most = 2 * (people != UNNAMED).sum() > len(people)
    return replace(grouping, values=people, says=Says.PROBABLY) if is_most else grouping


def _by_name(stems: list[str]) -> Grouping:
    """Group by a person's name with a counter. Without a counter, the name may be anything."""
    found = [names.name_in(stem) for stem in stems]
    grouping = _by("The name in the file name", NAME, found, is_fragment=False)
    is_counted = [
        bool(names.PERSON_CODE.match(stem)) or (names.is_personal_name(name) and name != stem)
        for name, stem in zip(found, stems, strict=True)
    ]
    # A camera's number counts a person's photos only if somebody has several.
    counts_photos = grouping.has_pairs or not any(map(names.STAMP.search, stems))
    # In 1-shy, 1-glad, 2-shy and 2-glad, the number in front may just as well be the person.
    leading = [number[0] for stem in stems if (number := LEADING_NUMBER.match(stem))]
    counts_photos &= len(set(leading)) == len(leading)
    # In ada_a1 and ada_b1, the letter may belong to the counter, or it may be a surname's initial.
    without_letters = [LETTER_BEFORE_COUNTER.sub("", stem) for stem in stems]
    counts_photos &= len(set(map(names.name_in, without_letters))) >= len(set(found))
    if 2 * sum(is_counted) >= len(stems) and counts_photos:
        return replace(grouping, says=Says.PROBABLY)
    return replace(grouping, is_fragment=not grouping.mostly(names.is_personal_name))


def _by_pieces(texts: list[str], what: str, short: str) -> Iterator[Grouping]:
    def each(cut: Callable[[str], list[str]]) -> list[list[str]]:
        pieces = {text: cut(text) for text in set(texts)}
        return [pieces[text] for text in texts]

    def from_both_ends(noun: str, pieces: list[list[str]]) -> Iterator[Grouping]:
        lengths = set(map(len, pieces))
        for place in range(1, min(max(lengths), MOST_PIECES) + 1):
            title = f"{noun.capitalize()} {place} of the {what}"
            yield _by(title, f"{short} {noun} {place}", _at(pieces, place - 1), noun != "part")
            if len(lengths) > 1:
                yield _by(f"{title}, from its end", f"{short} {noun} -{place}", _at(pieces, -place))

    parts = each(PARTS.findall)
    if (most := max(map(len, parts))) > 1:
        yield from from_both_ends("part", parts)
        for end, kept in (("last", slice(-1)), ("first", slice(1, None))):
            rest = ["_".join(pieces[kept] or pieces) for pieces in parts]
            yield _by(f"The {what} without its {end} part", f"{short} without {end} part", rest)
    # Two parts in a row may be a first name and a surname.
    for place in range(1, min(most, MOST_PIECES)):
        both = f"{place} and {place + 1}"
        pairs = [" ".join(pieces[place - 1 : place + 1]) for pieces in parts]
        yield _by(f"Parts {both} of the {what}", f"{short} parts {both}", pairs)

    starts = each(lambda text: [text[: run.end()] for run in RUNS.finditer(text)])
    for place in range(1, min(max(map(len, starts)), MOST_PIECES + 1)):
        title = f"The start of the {what}, up to piece {place}"
        yield _by(title, f"{short} start {place}", _at(starts, place - 1))
    yield from from_both_ends("number", each(NUMBERS.findall))
    yield from from_both_ends("word", each(WORDS.findall))


def _at(lists: list[list[str]], place: int) -> list[str]:
    return [pieces[place] if -len(pieces) <= place < len(pieces) else "" for pieces in lists]
