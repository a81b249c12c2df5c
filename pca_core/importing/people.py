"""Other ways to tell who is who than the first guess, for the user to choose from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np

from pca_core.arrays import Array
from pca_core.importing.album import Album
from pca_core.importing.labels import naming_people
from pca_core.importing.subjects import UNNAMED, one_spelling
from pca_core.importing.variables import Variable

MOST_PARTS = 5
GUESSED = "As guessed"


@dataclass(frozen=True, eq=False)
class Who:
    title: str
    subjects: Array | None
    label: str = ""  # its name as a label, if it becomes one when another is chosen


def ways_to_tell(album: Album) -> list[Who]:
    """The album's own guess first. No two group the images alike."""
    others = {name: values for name, values in album.labels.items() if name != "subject"}
    ways = [Who(f"The label “{name}”", values) for name, values in others.items()]
    if album.files:
        paths = [PurePosixPath(name) for name in album.files]
        stems = [str(path.with_suffix("")) for path in paths]
        names = stems if len(set(stems)) == len(stems) else album.files
        if not album.stored:
            ways += _from_paths(paths)
        ways.append(Who("One person a photo", np.array(names)))
    nobody = Who("Nobody is named", None)
    guess = Who(GUESSED, album.labels["subject"]) if "subject" in album.labels else nobody
    distinct = {_grouping(guess): guess}
    for way in ways:
        if (key := _grouping(way)) not in distinct and len(set(key)) > 1:
            distinct[key] = way
        elif key in distinct and distinct[key] is guess:
            distinct[key] = replace(way, subjects=guess.subjects)
    distinct.setdefault(_grouping(nobody), nobody)
    return list(distinct.values())


def with_people(album: Album, ways: Sequence[Who], chosen: Who) -> Album:
    """The other parts of the paths become labels."""
    labels = {} if chosen.subjects is None else {"subject": chosen.subjects}
    labels |= {name: values for name, values in album.labels.items() if name != "subject"}
    for way in ways:
        name = "label" if way.title == GUESSED and not album.files else way.label
        groups = way.subjects is not None and len(set(way.subjects)) < len(album)
        if name and groups and way is not chosen:
            labels.setdefault(name, np.asarray(way.subjects))
    still_true = chosen is ways[0] or album.source
    return replace(album, labels=labels, understood=album.understood if still_true else "")


def with_table(album: Album, columns: Sequence[Variable]) -> Album | None:
    """Labels from a table that has a column of the photos' names, or None if it has none."""
    paths = [PurePosixPath(name) for name in album.files]
    matches = {c: _rows_for(paths, c.values) for c in columns if c.values.ndim == 1}
    if len(matches) < 2:
        return None
    found = {column: sum(row >= 0 for row in rows) for column, rows in matches.items()}
    key = max(found, key=found.__getitem__)
    if 2 * found[key] < min(len(paths), len(key.values)):
        return None
    rows = np.array(matches.pop(key))
    labels = {}
    for column in matches:
        values = _texts(column.values) if (rows < 0).any() else column.values
        whole = values.dtype.kind == "f" and (values % 1 == 0).all()
        values = values.astype(int) if whole else values
        labels[column.name] = (
            np.where((rows < 0) | (values[rows] == ""), UNNAMED, values[rows])
            if values.dtype.kind == "U"
            else values[rows]
        )
    name = naming_people(labels)
    if len(labels) == 1 and re.fullmatch(r"column \d+", only := next(iter(labels))):
        name = only
    subject = {"subject": labels[name]} if name else {}
    missing = f" It leaves out {(rows < 0).sum():,} of the photos." if (rows < 0).any() else ""
    what = "Who is who comes" if name else "Labels come"
    understood = f"{what} from the table {key.file.name}.{missing}"
    return replace(album, labels={**album.labels, **subject, **labels}, understood=understood)


def _rows_for(paths: list[PurePosixPath], names: Array) -> list[int]:
    """For each path, the row that has the longest end of it, with or without its suffix, or -1."""
    rows = {
        text.replace("\\", "/").removeprefix("./").casefold(): i
        for i, text in enumerate(_texts(names))
    }
    rows = {name.rpartition("/")[2]: row for name, row in rows.items()} | rows

    def row_of(path: PurePosixPath) -> int:
        ends = (
            "/".join(p.parts[i:]).casefold()
            for i in range(len(path.parts))
            for p in (path, path.with_suffix(""))
        )
        return next((rows[end] for end in ends if end in rows), -1)

    return list(map(row_of, paths))


def _texts(values: Array) -> Array:
    return np.array(
        [f"{value:.15g}" if isinstance(value, float) else str(value) for value in values.tolist()]
    )


def _from_paths(paths: list[PurePosixPath]) -> list[Who]:
    def way(title: str, label: str, texts: list[str]) -> Who:
        return Who(title, np.array(one_spelling(texts)), label)

    def at(parts: Sequence[str], place: int) -> str:
        return parts[place] if -len(parts) <= place < len(parts) else ""

    folders = [path.parent.parts for path in paths]
    words = [re.split(r"[ _.,()-]+", path.stem.strip(" _.,()-")) for path in paths]
    depth, length = (max(map(len, lists), default=0) for lists in (folders, words))
    ways = [
        way(f"Folder level {i + 1}", f"folder {i + 1}", [at(f, i) for f in folders])
        for i in range(depth)
    ]
    if length > 1:
        ways += [
            way(f"Part {i + 1} of the file name", f"name part {i + 1}", [at(w, i) for w in words])
            for i in range(min(length, MOST_PARTS))
        ]
        ways.append(
            way("The file name without its last part", "", [" ".join(w[:-1] or w) for w in words])
        )
    return [*ways, way("The file name", "file name", [p.stem for p in paths])]


def _grouping(way: Who) -> tuple[int, ...]:
    numbers: dict[object, int] = {}
    subjects = [] if way.subjects is None else way.subjects.tolist()
    return tuple(numbers.setdefault(subject, len(numbers)) for subject in subjects)
