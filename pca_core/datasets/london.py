"""Load the Face Research Lab London Set: 102 adults in colour, each neutral and smiling."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from pca_core.arrays import Array, Pixels, to_pixels
from pca_core.datasets import aligned, copies
from pca_core.datasets.published import File, PartlyThereError, Unpinned
from pca_core.faces.finder import portrait_face
from pca_core.images.archives import Member
from pca_core.images.channels import in_colour
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.photos import decode_photo
from pca_core.images.resize import shrink_one
from pca_core.runtime import progress
from pca_core.runtime.disk_cache import cached_on_disk

PEOPLE = 102
COUNT = 204
SIDE = 135
WORKING_SIDE = 675  # half of the published size, where a face is still thrice the frame's width
TABLE = "london_faces_info.csv"
COLUMNS = ("face_id", "face_age", "face_gender", "face_eth")
PHOTO_NAME = re.compile(r"\d{3}_0[38]\.jpg")
EXPRESSIONS = {"03": "neutral", "08": "smiling"}
LABELS = ("subject", "expression", "age", "gender", "ethnicity")


def _needed(members: list[Member]) -> dict[str, Member]:
    """Return the table, then the photos in the set's order."""
    named = {member.name.name.lower(): member for member in members}
    photos = set(filter(PHOTO_NAME.fullmatch, named))
    tables = (named[name] for name in named if name.endswith(".csv"))
    table = next((each for each in tables if COLUMNS[-1].encode() in each.read()[:200]), None)
    if not photos and not table:
        raise ValueError("it holds neither its photos nor its table")
    if not table:
        raise PartlyThereError(f"{TABLE} is missing")
    rows = _rows(table)
    names = [f"{row[0]:0>3}_{pose}.jpg" for pose in EXPRESSIONS for row in rows]
    if missing := [name for name in names if name not in photos]:
        kinds = " and ".join(sorted({EXPRESSIONS[name[-6:-4]] for name in missing}))
        raise PartlyThereError(f"{len(missing)} of the {COUNT} photos are missing ({kinds})")
    return {TABLE: table, **{name: named[name] for name in names}}


def _rows(table: Member) -> list[list[str]]:
    """Return the table's rows by id.

    A spreadsheet may have dropped zeros or changed the separator.
    """
    lines = table.read().decode("utf-8-sig").strip().splitlines()
    rows = csv.DictReader(lines, delimiter=max(",;\t", key=lines[0].count))
    found = [[(row.get(name) or "").strip() for name in COLUMNS] for row in rows]
    found = [row for row in found if row[0].isdecimal() and all(row[2:])]
    if len({int(row[0]) for row in found}) != PEOPLE or len(found) != PEOPLE:
        raise ValueError(f"its table does not list {PEOPLE} people under {', '.join(COLUMNS)}")
    return sorted(found, key=lambda row: int(row[0]))


def _labels(table: Member) -> dict[str, Array]:
    ids, ages, *others = np.tile(_rows(table), (2, 1)).T
    years = np.where(np.strings.isdecimal(ages), ages, "not given")
    expressions = np.repeat(list(EXPRESSIONS.values()), PEOPLE)
    return dict(zip(LABELS, (ids.astype(int), expressions, years, *others), strict=True))


def _photos(files: dict[str, Member], names: Sequence[str]) -> Iterator[Pixels]:
    for done, name in enumerate(names):
        progress.report(done, len(names))
        photo = in_colour(decode_photo(files[name].read(), WORKING_SIDE, colour=True)[0])
        if photo.shape[0] != photo.shape[1]:
            raise ValueError(f"{name} is not square")
        yield photo


def _prepared(
    name: str, members: list[Member], make: Callable[[Iterator[Pixels]], Pixels]
) -> tuple[Pixels, dict[str, Array]]:
    files = _needed(members)
    labels = _labels(files.pop(TABLE))
    # A zip lists these, so reopening the set unpacks no photo.
    key = " ".join(f"{member.crc():x}" for member in files.values())
    arrays = cached_on_disk(name, key, lambda: {"images": make(_photos(files, list(files)))})
    return arrays["images"], labels


def _whole(members: list[Member]) -> Dataset:
    def shrunk(photos: Iterator[Pixels]) -> Pixels:
        return np.array([to_pixels(shrink_one(photo, (SIDE, SIDE))) for photo in photos])

    return Dataset("london", *_prepared("london", members, shrunk))


def _aligned(members: list[Member]) -> Dataset:
    """Align the faces.

    Unlike in `orl-aligned`, nobody's brightness is changed to match the others'.
    """

    def crops(photos: Iterator[Pixels]) -> Pixels:
        rng = np.random.default_rng(0)
        each = []
        for number, photo in enumerate(photos, 1):
            if not (face := portrait_face(photo)):
                raise ValueError(f"its photo number {number} shows no face")
            each.append(copies.with_copies(photo, face, aligned.FRAME, rng))
        return np.concatenate(np.swapaxes(each, 0, 1))

    images, labels = _prepared("london-aligned", members, crops)
    origins = np.arange(len(images)) % COUNT
    frame = replace(aligned.FRAME.toned_like(images[:COUNT]), tint=())
    traits = Traits(frame=frame, origins=tuple(origins.tolist()))
    labels = {name: values[origins] for name, values in labels.items()}
    return Dataset("london-aligned", images, labels, traits=traits)


def _file(name: str, number: int, *other_names: str) -> File:
    return File(
        name,
        (f"https://ndownloader.figshare.com/files/{number}",),
        known_hash=None,
        other_names=other_names,
    )


ALIGNED = Unpinned(
    "the London set",
    (
        _file("neutral_front.zip", 8541961, "neutral_front"),
        _file("smiling_front.zip", 8541964, "smiling_front"),
        _file(TABLE, 27397184),
    ),
    _aligned,
    digest="",
    needed=_needed,
    saved_as="handed-in-london.zip",
)
PUBLISHED = replace(ALIGNED, parse=_whole, extras=(ALIGNED,))
