"""Decode the photos among a user's files, one at a time."""

from pathlib import PurePosixPath

from pca_core.arrays import Pixels, to_pixels
from pca_core.errors import InputError
from pca_core.images import photos
from pca_core.images.archives import UNREADABLE, Member
from pca_core.images.photos import Claim
from pca_core.importing import limits
from pca_core.importing.read.album import Album, SmallCopy, packed_if_large
from pca_core.importing.read.skipped import Skipped
from pca_core.importing.spelling import natural_order
from pca_core.runtime.cache import size_in_bytes
from pca_core.runtime.progress import Progress

COPY_SIDE = 640  # enough to find and crop the face in a portrait


def read_photos(
    members: list[Member], progress: Progress, claim: Claim, colour: bool
) -> tuple[Album, Skipped]:
    """Return the photos in the order of their names, and the files that are no photos."""
    if len(members) > limits.MAX_PHOTOS:
        raise InputError(
            f"There are {len(members):,} photos, and the limit is {limits.MAX_PHOTOS:,}. Use fewer."
        )
    skipped = []
    read: list[tuple[PurePosixPath, Pixels | SmallCopy]] = []
    deep: list[tuple[PurePosixPath, Pixels, float]] = []  # of more than 8 bits, with their whites
    held_bytes = 0

    def claim_decoding(size: int) -> None:
        claim(held_bytes + size)

    for done, member in enumerate(members):
        progress(done, len(members))
        claim(held_bytes)
        try:
            photos.check_file_size(member.size)
            photo, white = photos.decode_photo(member.read(), COPY_SIDE, claim_decoding, colour)
            if white:
                deep.append((member.name, photo, white))
            else:
                read.append((member.name, packed_if_large(photo)))
            held_bytes += size_in_bytes((deep if white else read)[-1][1])
        except InputError as error:
            skipped.append((str(member.name), str(error)))
        except UNREADABLE:
            skipped.append((str(member.name), "It cannot be read or unpacked. Copy it again."))

    # All share one scale: a dark photo needs fewer bits, and must stay dark.
    whitest = max((white for *_, white in deep), default=1)
    for name, photo, white in deep:
        read.append((name, packed_if_large(to_pixels(photo * (white / whitest)))))
    read.sort(key=lambda pair: path_order(pair[0]))
    return Album([copy for _, copy in read], tuple(str(name) for name, _ in read)), skipped


def path_order(path: PurePosixPath) -> tuple[object, ...]:
    """Return a sort key with which s2/10.png comes after s2/9.png and before s10/1.png."""
    return [natural_order(part) for part in path.parts], path
