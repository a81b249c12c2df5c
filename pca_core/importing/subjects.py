"""The plain guess at who is in each photo: its folder, or its file's name without the numbering.

It stands where the pictures cannot decide, as with a few photos or one of each person.
"""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath

UNNAMED = "(no name)"
SEPARATORS = " _-.#,–"
# What a file manager adds to a second file of one name: "ada_1 - Copy", or "ada_1 (2)".
COPY_MARK = re.compile(r"[ _-]+copy( \(?\d+\)?)?$|(?<=\d) ?\(\d+\)$", re.IGNORECASE)
LAST_NUMBER = re.compile(r"\(?\d+\)?$")
FIRST_NUMBER = re.compile(r"^\d+(?=[ _.-])")
DATE_AND_TIME = re.compile(r"(?<!\d)(19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d.*")
# What cameras and messengers call a photo says nothing about who is in it.
CAMERA_NAME = re.compile(
    r"img(_e)?|dsc[nf]?|pxl|mvimg|image|photo|picture|screenshot|win|whatsapp image|signal",
    re.IGNORECASE,
)
CAMERA_P = re.compile(r"^p(?=\d{7}$)", re.IGNORECASE)  # P1010001, whereas p01 is a person


def natural_order(text: str) -> list[tuple[int, str]]:
    """A sort key with which s2 comes before s10, in any letter case."""
    parts = re.findall(r"(\d{1,18})|(\D+)", unicodedata.normalize("NFC", text).casefold())
    return [(int(number) if number else -1, word) for number, word in parts]


def subjects_of(names: Sequence[PurePosixPath]) -> tuple[list[str] | None, str]:
    """One subject for each file, or None if the names tell nothing; and how they were found."""
    depth = _depth_of_people(names)
    if depth is None:
        found = _from_files(names)
        rule = "file names, without their numbering"
    else:
        found = [_from_folder(name, depth) for name in names]
        rule = "folder names"
    if not any(found):
        return None, (
            "The names do not say who is who. For that, give each person a folder, "
            "or call the files like ada_1.jpg."
        )
    return one_spelling(found), f"Who is who comes from the {rule}."


def _depth_of_people(names: Sequence[PurePosixPath]) -> int | None:
    """The level with the most different folders, which passes over wrapping folders."""
    levels: dict[int, set[str]] = {}
    for name in names:
        for depth, folder in enumerate(name.parent.parts):
            levels.setdefault(depth, set()).add(comparable(folder))
    branching = [depth for depth, folders in levels.items() if len(folders) > 1]
    return max(branching, key=lambda depth: len(levels[depth]), default=None)


def _from_folder(name: PurePosixPath, depth: int) -> str:
    folders = name.parent.parts
    return folders[depth] if depth < len(folders) else unnumbered(name.stem)


def _from_files(names: Sequence[PurePosixPath]) -> list[str]:
    found = [unnumbered(name.stem) for name in names]
    # In subject01.happy or s1_left.jpg the number is the person, and what follows is the photo.
    heads = [re.sub(r"(?<=\d)\D.*", "", name.stem) for name in names]
    one_prefix = len({head.rstrip("0123456789") for head in heads}) == 1
    repeated = 1 < len(set(heads)) <= len(names) / 2
    return heads if one_prefix and repeated and all(found) and heads[0][:1].isalpha() else found


def unnumbered(stem: str) -> str:
    stem = CAMERA_P.sub("", COPY_MARK.sub("", stem))
    numberings = (DATE_AND_TIME, LAST_NUMBER, FIRST_NUMBER)
    name = next((pattern.sub("", stem) for pattern in numberings if pattern.search(stem)), stem)
    name = name.strip(SEPARATORS)
    return "" if CAMERA_NAME.fullmatch(name) else name


def one_spelling(subjects: Sequence[str]) -> list[str]:
    """Ada and ada are one person, and so are the two ways of writing é."""
    spellings = {"": UNNAMED}
    distinct = sorted(set(subjects))
    spelt = {name: spellings.setdefault(comparable(name), tidy(name)) for name in distinct}
    return [spelt[name] for name in subjects]


def tidy(name: str) -> str:
    """With plain single spaces: a non-breaking one looks the same."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def comparable(name: str) -> str:
    return tidy(name).casefold()
