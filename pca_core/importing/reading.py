"""From a user's files to an album, one photo at a time."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from pca_core.arrays import Pixels, to_pixels
from pca_core.errors import InputError
from pca_core.images import photos
from pca_core.images.archives import SPREADSHEETS, UNREADABLE, Member, Source, members_of
from pca_core.images.photos import Claim
from pca_core.importing import limits
from pca_core.importing.album import COPY_SIDE, Album, SmallCopy, keep, list_skipped
from pca_core.importing.label_tables import listing_of, with_listings
from pca_core.importing.people import decided, with_plain_guess
from pca_core.importing.readings import may_be_images, part_of, readings_of
from pca_core.importing.stacks import album_of, exported_album
from pca_core.importing.strays import without_strays
from pca_core.importing.subjects import natural_order
from pca_core.importing.tables import from_table
from pca_core.importing.variables import Tally, Variable, from_mat, from_npy
from pca_core.runtime.cache import size_in_bytes
from pca_core.runtime.progress import Progress

ARRAYS = {".npy": from_npy, ".mat": from_mat}
PLAIN_TEXT = (".txt", ".dat")  # which may well be notes
TABLES = (".csv", ".tsv", *PLAIN_TEXT)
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
    **dict.fromkeys(
        (".rda", ".rdata", ".rds"),
        'It is in R’s own format. In R, save the matrix with write.csv(faces, "faces.csv").',
    ),
    **dict.fromkeys(
        (".pkl", ".pickle"),
        "It is a Python pickle, which is unsafe to load. If you trust it, load it yourself, and "
        'save its arrays with numpy.savez("faces.npz", images=images, labels=labels).',
    ),
    **dict.fromkeys(
        SPREADSHEETS, "It is a spreadsheet. In Excel or LibreOffice, save it as “CSV UTF-8”."
    ),
}
NO_LIST = "It is not a photo, and cannot be read as a list of the photos and their labels."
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
            variables = _variables(arrays, tables, Tally(claim), is_first=not earlier)
            if (
                earlier
                and earlier.files
                and (listing := listing_of(earlier, variables))
                and listing.columns
            ):
                return with_listings(earlier, [listing])
            album = _from_variables(variables, earlier, shape, order, colour)
        else:
            album = _read_photos(members, progress, claim, colour)
            if len(album):
                album = _with_labels(with_plain_guess(without_strays(album)), tables, claim)
    if (shape or order) and not album.source:
        raise InputError("shape and order are for files of flat vectors. Leave them out here.")
    if len(album) < (1 if earlier and not album.is_stack else 2):
        count = "Only 1 image was" if len(album) else "No images were"
        reasons = list_skipped(album.skipped)
        raise InputError(f"{count} found, and PCA needs at least 2. {reasons}".strip())
    return album


def _with_labels(album: Album, tables: list[Member], claim: Claim) -> Album:
    """From the tables that list its photos. The others are skipped, with the reason."""
    reasons = dict(album.skipped)
    listings = []
    for table in (table for table in tables if table.size < LARGEST_LIST):
        try:
            listing = listing_of(album, from_table(table, Tally(claim)))
        except InputError as error:
            reasons[str(table.name)] = f"{NO_LIST} {error}"
            continue
        if listing:
            listings.append(listing)
        else:
            reasons[str(table.name)] = f"{NO_LIST} No column has their file names."
    # Lists of file names alone tell something only as the parts of the set.
    if len(listings) < 2:
        listings = [listing for listing in listings if listing.columns]
    for listing in listings:
        reasons.pop(str(listing.file), None)
    album = replace(album, skipped=list(reasons.items()))
    return with_listings(album, listings) if listings else decided(album)


def _variables(
    arrays: list[Member], tables: list[Member], tally: Tally, is_first: bool
) -> list[Variable]:
    variables = [v for member in arrays for v in ARRAYS[_suffix(member)](member, tally)]
    largest = max(tables, key=lambda table: table.size, default=None)
    for table in tables:
        if table is largest and not arrays:
            variables += from_table(table, tally, is_the_set=is_first)
        elif _suffix(table) not in PLAIN_TEXT:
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
    return Album(
        copies=[copy for _, copy in read],
        files=tuple(str(name) for name, _ in read),
        labels={},
        understood="",
        skipped=sorted(skipped),
        remark=GARBLED if any(member.garbled for member in wanted) else "",
    )


def _suffix(member: Member) -> str:
    return member.name.suffix.lower()
