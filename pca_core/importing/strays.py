"""Pictures that came with a set and are no part of it, such as a repository's plots."""

import posixpath
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import PurePosixPath

from pca_core.importing.album import CROP_PIXELS, Album
from pca_core.importing.face_check import LOOKED_AT, is_of_faces
from pca_core.importing.likeness import Likeness
from pca_core.importing.people import decided, with_plain_guess
from pca_core.importing.readings import PART
from pca_core.importing.subjects import UNNAMED

FEWEST_PEOPLE = 3
STRAY = "It lies apart from the faces, and is unlike them. To use it, put it among them."

Form = tuple[tuple[int, ...], str, int]  # a picture's size, its file's suffix and its depth


def without_strays(album: Album) -> Album:
    """The set is made of the top folders whose pictures have the usual form. Others may stray."""
    branches = _branches(album)
    if len(branches) < 2:
        return album
    forms = [
        (copy.shape[:2], posixpath.splitext(file)[1].lower(), file.count("/"))
        for copy, file in zip(album.copies, album.files, strict=True)
    ]
    usual = Counter(forms).most_common(1)[0][0]
    unlike = {
        name: photos for name, photos in branches.items() if all(forms[i] != usual for i in photos)
    }
    if not unlike:
        return album
    core = sorted(i for name, photos in branches.items() if name not in unlike for i in photos)
    if not (people := _people(album.only(core))):
        return album

    is_spread = len(branches) - len(unlike) > 1
    strays = {
        index
        for photos in unlike.values()
        if not _belongs(album.only(photos), people, usual, is_spread)
        for index in photos
    }
    kept = album.only([index for index in range(len(album)) if index not in strays])
    skipped = sorted([*album.skipped, *((album.files[index], STRAY) for index in strays)])
    return replace(kept, skipped=skipped, remark=album.remark)


def _branches(album: Album) -> dict[str, list[int]]:
    """The pictures in each top folder, below any that wrap them all. Loose ones are under ""."""
    folders = [file.split("/")[:-1] for file in album.files]
    wrapping = len(posixpath.commonprefix(folders))
    branches = defaultdict(list)
    for index, names in enumerate(folders):
        branches["".join(names[wrapping : wrapping + 1])].append(index)
    return branches


def _people(core: Album) -> set[str]:
    """None unless the pictures show that it is a set of several people by itself."""
    winner = decided(with_plain_guess(core)).groupings[0]
    is_strong = Likeness(core, [winner]).strength(winner) >= 1
    is_a_set = is_strong and winner.count >= FEWEST_PEOPLE and is_of_faces(core)
    return set(winner.subjects.tolist()) - {UNNAMED} if is_a_set else set()


def _belongs(branch: Album, people: set[str], usual: Form, is_spread: bool) -> bool:
    """`is_spread`: the set has several top folders, which are then its people or its parts."""
    folders = {PurePosixPath(file).parent for file in branch.files}
    names = {name for folder in folders for name in folder.parts}
    if names & people or any(map(PART.fullmatch, names)):
        return True
    (h, w), _, depth = usual
    is_another_set = len(folders) > 1 and all(len(folder.parts) == depth for folder in folders)
    has_room = is_spread or is_another_set or h * w > CROP_PIXELS
    return has_room and any(branch.face(index) for index in branch.spread(LOOKED_AT))
