"""From a user's files to an album, one photo at a time."""

from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

import numpy as np

from pca_core.arrays import Pixels, to_pixels
from pca_core.errors import InputError
from pca_core.images import photos
from pca_core.images.archives import UNREADABLE, Member, Source, members_of
from pca_core.images.photos import Claim
from pca_core.importing import limits
from pca_core.importing.album import COPY_SIDE, Album, SmallCopy, keep, list_skipped
from pca_core.importing.stacks import read_stack
from pca_core.importing.subjects import natural_order, subjects_of
from pca_core.runtime.cache import size_in_bytes

# Told how many are done, and of how many.
Progress = Callable[[int, int], object]

# These are skipped unread, and do not count as photos. All others are told by their content.
NOT_PHOTOS = {
    **dict.fromkeys((".mov", ".mp4", ".3gp", ".avi"), "It is a video."),
    **dict.fromkeys(
        (".txt", ".md", ".csv", ".json", ".xml", ".html", ".pdf", ".log", ".aae", ".xmp", ".npy"),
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
    fewest: int = 2,
) -> Album:
    with members_of(sources) as members:
        arrays = [member for member in members if _suffix(member) == ".npy"]
        others = [member for member in members if _suffix(member) not in NOT_PHOTOS]
        if arrays and len(others) < 2:
            claim(sum(array.size for array in arrays))
            album = read_stack(arrays)
        else:
            album = _read_photos(members, progress, claim)
    if len(album) < (2 if album.is_stack else fewest):
        count = "Only 1 image was" if len(album) else "No images were"
        reasons = list_skipped(album.skipped)
        raise InputError(f"{count} found, and PCA needs at least 2. {reasons}".strip())
    return album


def _read_photos(members: list[Member], progress: Progress, claim: Claim) -> Album:
    wanted = [member for member in members if _suffix(member) not in NOT_PHOTOS]
    if len(wanted) > limits.MAX_PHOTOS:
        raise InputError(
            f"There are {len(wanted):,} photos, and the limit is {limits.MAX_PHOTOS:,}. Use fewer."
        )
    skipped = [(str(m.name), NOT_PHOTOS[_suffix(m)]) for m in members if _suffix(m) in NOT_PHOTOS]
    read: list[tuple[PurePosixPath, Pixels | SmallCopy]] = []
    deep: list[tuple[PurePosixPath, Pixels, float]] = []  # of more than 8 bits, with their whites
    kept_bytes = 0

    def claim_decoding(size: int) -> None:
        claim(kept_bytes + size)

    for done, member in enumerate(wanted):
        progress(done, len(wanted))
        claim(kept_bytes)
        try:
            photos.check_file_size(member.size)
            photo, white = photos.decode_photo(member.read(), COPY_SIDE, claim_decoding)
            if white:
                deep.append((member.name, photo, white))
            else:
                read.append((member.name, keep(photo)))
            kept_bytes += size_in_bytes((deep if white else read)[-1][1])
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
