"""Read everything in a user's files, and sort it by its kind."""

from collections.abc import Sequence
from dataclasses import dataclass

from pca_core.images.archives import (
    SPREADSHEETS,
    UNREADABLE,
    Member,
    Source,
    archive_stem,
    damaged,
    members_of,
)
from pca_core.images.photos import Claim
from pca_core.importing.read.album import Album
from pca_core.importing.read.arrays import ARRAY_READERS, Tally, Variable
from pca_core.importing.read.photos import read_photos
from pca_core.importing.read.skipped import Skipped
from pca_core.importing.read.tables import Table
from pca_core.runtime.progress import Progress

TABLES = (".csv", ".tsv", ".txt", ".dat")

# These are skipped without a look. Any other file is tried as a photo, whatever its suffix.
NOT_PHOTOS = {
    **dict.fromkeys((".mov", ".mp4", ".3gp", ".avi"), "It is a video."),
    **dict.fromkeys(
        (".md", ".json", ".xml", ".html", ".pdf", ".log", ".aae", ".xmp", ".py", ".ipynb", ".m"),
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
GARBLED = (
    "The zip has its names in an old regional code page, and does not say which, so some letters "
    "may be wrong. To correct them, unpack it on the computer that made it, and give the folder."
)


@dataclass(frozen=True, eq=False)
class Contents:
    photos: Album
    variables: Sequence[Variable] = ()
    tables: Sequence[Table] = ()
    skipped: Skipped = ()
    archive: str = ""  # if all came in one archive: its name, without the suffix
    remark: str = ""  # on anything that may have been read wrongly


def read_files(
    sources: Sequence[Source],
    progress: Progress = lambda *_: None,
    claim: Claim = lambda _: None,
    colour: bool = True,
) -> Contents:
    """Return the contents of files, folders and archives. `claim` may refuse to give memory."""
    variables = []
    tables = []
    skipped = []
    others = []
    tally = Tally(claim)
    with members_of(sources) as members:
        for member in members:
            suffix = member.name.suffix.lower()
            if suffix in ARRAY_READERS:
                variables += ARRAY_READERS[suffix](member, tally)
            elif suffix in TABLES:
                tables.append(_table(member, tally))
            elif suffix in NOT_PHOTOS:
                skipped.append((str(member.name), NOT_PHOTOS[suffix]))
            else:
                others.append(member)
        photos, unread = read_photos(others, progress, lambda n: claim(tally.total + n), colour)

    names = [str(member.name) for member in members]
    is_one_archive = len(sources) == 1 and names != [sources[0].name]
    return Contents(
        photos,
        variables,
        tables,
        sorted([*skipped, *unread]),
        archive=archive_stem(sources[0].name) if is_one_archive else "",
        remark=GARBLED if any(member.garbled for member in others) else "",
    )


def _table(member: Member, tally: Tally) -> Table:
    tally.add(member.name.name, member.size)
    try:
        return Table(member.name, member.read())
    except UNREADABLE as error:
        raise damaged(member.name.name) from error
