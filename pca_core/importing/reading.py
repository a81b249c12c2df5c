"""From a user's files to an album, one photo at a time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from pca_core.arrays import Pixels, to_pixels
from pca_core.errors import InputError
from pca_core.images import photos
from pca_core.images.archives import UNREADABLE, Member, Source, members_of
from pca_core.images.photos import Claim
from pca_core.importing import limits
from pca_core.importing.album import COPY_SIDE, Album, SmallCopy, keep, list_skipped
from pca_core.importing.people import with_table
from pca_core.importing.readings import may_be_images, part_of, readings_of
from pca_core.importing.stacks import album_of, exported_album
from pca_core.importing.subjects import natural_order, subjects_of
from pca_core.importing.tables import from_table
from pca_core.importing.variables import Tally, Variable, from_mat, from_npy
from pca_core.runtime.cache import size_in_bytes
from pca_core.runtime.progress import Progress

ARRAYS = {".npy": from_npy, ".mat": from_mat}
TABLES = (".csv", ".tsv", ".txt")
LARGEST_LIST = 5 * 2**20  # bytes, of a table of file names and labels

# Among photos, these are skipped and not counted. All others are told by their content.
NOT_PHOTOS = {
    **dict.fromkeys((".mov", ".mp4", ".3gp", ".avi"), "It is a video."),
    **dict.fromkeys(
        (".md", ".json", ".xml", ".html", ".pdf", ".log", ".aae", ".xmp", *ARRAYS, *TABLES),
        "It is not a photo.",
    ),
    **dict.fromkeys(
        (".zip", ".tar", ".gz", ".tgz", ".npz"),
        "It is damaged, or an archive within a folder or archive. Unpack it first.",
    ),
    **dict.fromkeys((".7z", ".rar"), "This kind of archive cannot be opened. Use zip or tar."),
}
GARBLED = (
    "The zip has its names in an old regional code page, and does not say which, so some letters "
    "may be wrong. To mend them, unpack it on the computer that made it, and give the folder."
)


def read_album(
    sources: Sequence[Source],
    progress: Progress = lambda *_: None,
    claim: Claim = lambda _: None,
    earlier: Album | None = None,
    shape: tuple[int, int] | None = None,
    order: str | None = None,
    colour: bool = True,
) -> Album:
    """Labels, or another part, that come by themselves complete an `earlier` album."""
    with members_of(sources) as members:
        arrays, tables = ([m for m in members if _suffix(m) in kind] for kind in (ARRAYS, TABLES))
        others = [member for member in members if _suffix(member) not in NOT_PHOTOS]
        if len(others) < 2 and (
            arrays or sum(m.size for m in tables) > sum(m.size for m in others)
        ):
            variables = _variables(arrays, tables, Tally(claim))
            if earlier and earlier.files and (labelled := with_table(earlier, variables)):
                return labelled
            album = _from_variables(variables, earlier, shape, order, colour)
        else:
            album = _read_photos(members, progress, claim, colour)
            for table in (table for table in tables if table.size < LARGEST_LIST):
                with suppress(InputError):
                    if labelled := with_table(album, from_table(table, Tally(claim))):
                        skipped = [pair for pair in album.skipped if pair[0] != str(table.name)]
                        album = replace(labelled, skipped=skipped)
    if (shape or order) and not album.source:
        raise InputError("shape and order are for files of flat vectors. Leave them out here.")
    if len(album) < (1 if earlier and not album.is_stack else 2):
        count = "Only 1 image was" if len(album) else "No images were"
        reasons = list_skipped(album.skipped)
        raise InputError(f"{count} found, and PCA needs at least 2. {reasons}".strip())
    return album


def _variables(arrays: list[Member], tables: list[Member], tally: Tally) -> list[Variable]:
    variables = [v for member in arrays for v in ARRAYS[_suffix(member)](member, tally)]
    largest = max(tables, key=lambda table: table.size, default=None)
    for table in tables:
        if table is largest and not arrays:
            variables += from_table(table, tally)
        elif _suffix(table) != ".txt":  # which is more likely a note
            try:
                variables += from_table(table, tally)
            except InputError as error:
                variables.append(Variable(table.name.stem, table.name, np.empty(0), str(error)))
    return variables


def _from_variables(
    variables: list[Variable],
    earlier: Album | None,
    shape: tuple[int, int] | None,
    order: str | None,
    colour: bool,
) -> Album:
    if exported := exported_album(variables):
        return exported
    if earlier and earlier.source:
        before = earlier.source.variables
        old, new = (
            {part_of(v)[0] for v in each if may_be_images(v)} for each in (before, variables)
        )
        only_labels = not new and not any(v.problem for v in variables)
        another_part = new and not new & old and "" not in new | old
        if only_labels or another_part:
            variables = [*before, *variables]
    readings = readings_of(variables, shape, order)
    return album_of(variables, readings, readings[0] if shape else None, colour)


def _read_photos(members: list[Member], progress: Progress, claim: Claim, colour: bool) -> Album:
    wanted = [member for member in members if _suffix(member) not in NOT_PHOTOS]
    if len(wanted) > limits.MAX_PHOTOS:
        raise InputError(
            f"There are {len(wanted):,} photos, and the limit is {limits.MAX_PHOTOS:,}. Use fewer."
        )
    skipped = [(str(m.name), NOT_PHOTOS[_suffix(m)]) for m in members if _suffix(m) in NOT_PHOTOS]
    read: list[tuple[PurePosixPath, Pixels | SmallCopy]] = []
    deep: list[tuple[PurePosixPath, Pixels, float]] = []  # of more than 8 bits, with their whites
    held_bytes = 0

    def claim_decoding(size: int) -> None:
        claim(held_bytes + size)

    for done, member in enumerate(wanted):
        progress(done, len(wanted))
        claim(held_bytes)
        try:
            photos.check_file_size(member.size)
            photo, white = photos.decode_photo(member.read(), COPY_SIDE, claim_decoding, colour)
            if white:
                deep.append((member.name, photo, white))
            else:
                read.append((member.name, keep(photo)))
            held_bytes += size_in_bytes((deep if white else read)[-1][1])
        except InputError as error:
            skipped.append((str(member.name), str(error)))
        except UNREADABLE:
            skipped.append((str(member.name), "It cannot be read or unpacked. Copy it again."))

    # One scale for them all: a dark photo needs fewer bits, and must stay dark.
    whitest = max((white for *_, white in deep), default=1)
    read += [(name, keep(to_pixels(photo * (white / whitest)))) for name, photo, white in deep]
    read.sort(key=lambda pair: ([*map(natural_order, pair[0].parts)], pair[0]))
    subjects, understood = subjects_of([name for name, _ in read])
    return Album(
        copies=[copy for _, copy in read],
        files=tuple(str(name) for name, _ in read),
        labels={"subject": np.array(subjects)} if subjects else {},
        understood=understood,
        skipped=sorted(skipped),
        remark=GARBLED if any(member.garbled for member in wanted) else "",
    )


def _suffix(member: Member) -> str:
    return member.name.suffix.lower()
