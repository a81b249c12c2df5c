"""Photos that come late join the album that is there."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from pca_core.datasets import aligned
from pca_core.errors import InputError
from pca_core.images.archives import Upload
from pca_core.images.channels import as_kind
from pca_core.importing import limits
from pca_core.importing.album import Album
from pca_core.importing.people import decided
from pca_core.importing.preparation import NO_FACE, Recipe, prepare_one, whole_size
from pca_core.importing.subjects import UNNAMED, one_spelling

MOST_OF_ONE = 20  # photos


def is_whole_set(album: Album, uploads: Sequence[Upload]) -> bool:
    """True for an array, and for a folder or an archive of several people or of many photos."""
    names = {upload.name for upload in uploads}
    loose = all(name in names and "/" not in name for name in album.files)
    one_person = len(set(_subjects(album, uploads))) == 1 and len(album) <= MOST_OF_ONE
    return album.is_stack or not (loose or one_person)


def joined(album: Album, late: Album, uploads: Sequence[Upload]) -> Album:
    """No photo is taken twice. A stack's newcomers are made to match it."""
    copies = list(late.copies)
    skipped = [*album.skipped, *late.skipped]
    if album.is_stack:
        frame = album.stored and album.stored.frame
        equalised = bool(frame and frame.contrast == aligned.FRAME.contrast)
        recipe = Recipe(whole_size(album), bool(frame), equalise=equalised)
        prepared = [prepare_one(late, index, recipe) for index in range(len(late))]
        skipped += [(late.name(i), NO_FACE) for i, image in enumerate(prepared) if image is None]
        late = replace(
            late,
            copies=[
                np.empty(0, np.uint8) if i is None else as_kind(i, album.is_colour)
                for i in prepared
            ],
        )
        copies = list(late.copies)
    known = {name: index for index, name in enumerate(album.files)}
    new = [
        i
        for i, name in enumerate(late.files)
        if late.photo(i).size
        and not (name in known and np.array_equal(late.photo(i), album.photo(known[name])))
    ]
    if (count := len(album) + len(new)) > (
        most := limits.MAX_ROWS if album.is_stack else limits.MAX_PHOTOS
    ):
        raise InputError(f"That would make {count:,} images, and the limit is {most:,}.")

    labels = {name: [*map(str, old), *[UNNAMED] * len(new)] for name, old in album.labels.items()}
    subjects = _subjects(late, uploads)
    if "subject" in labels or set(subjects) != {UNNAMED}:
        earlier = labels.get("subject", [UNNAMED] * len(album))[: len(album)]
        labels["subject"] = one_spelling([*earlier, *(subjects[i] for i in new)])
    together = [*album.copies, *(copies[i] for i in new)]
    whole = Album(
        np.array(together) if album.is_stack else together,
        (*map(album.name, range(len(album))), *(late.files[i] for i in new)),
        {name: np.array(values) for name, values in labels.items()},
        album.understood,
        skipped,
        album.stored,
        album.remark or late.remark,
    )
    return decided(whole, is_settled=True)


def _subjects(album: Album, uploads: Sequence[Upload]) -> list[str]:
    """One person's photos may be named only by the folder or the archive that they came in."""
    if "subject" in album.labels:
        return album.labels["subject"].tolist()
    archive = "" if uploads[0].name in album.files else uploads[0].name.split(".")[0]
    return [PurePosixPath(name).parent.name or archive or UNNAMED for name in album.files]
