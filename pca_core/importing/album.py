"""A user's images as they were read, before they are brought to one size."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PIL import Image

from pca_core.arrays import Array, Pixels
from pca_core.faces.finder import find_faces
from pca_core.images.dataset import Traits
from pca_core.images.placement import Placement
from pca_core.importing.groupings import Grouping
from pca_core.importing.readings import Reading
from pca_core.importing.variables import Variable

COPY_SIDE = 640  # enough to find and crop the face in a portrait
CROP_PIXELS = 320 * 320  # a photo up to this size is kept exactly as it is

Skipped = list[tuple[str, str]]  # name and reason


@dataclass(frozen=True)
class SmallCopy:
    """A large photo, packed again: about 40 kB, where its pixels took megabytes."""

    jpeg: bytes
    shape: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class ArraySource:
    """The arrays that an album was taken from, so that it can be taken another way."""

    variables: Sequence[Variable]
    readings: Sequence[Reading]
    chosen: Reading


@dataclass(frozen=True, eq=False)
class Album:
    copies: Sequence[Pixels | SmallCopy] | Pixels
    files: tuple[str, ...]  # one for each photo, or none if they have no names
    labels: Mapping[str, Array]
    understood: str  # where the labels came from, as a sentence
    skipped: Skipped
    stored: Traits | None = None  # of a set that the app has exported, and that opens as it is
    remark: str = ""  # on anything that was read with doubt
    source: ArraySource | None = None
    groupings: tuple[Grouping, ...] = ()  # into people: the one in use, and then the likeliest
    as_labels: tuple[Grouping, ...] = ()  # those that are worth a label when they are not in use
    is_in_doubt: bool = False  # between the first two groupings
    _faces: dict[int, Placement | None] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.copies)

    @property
    def is_stack(self) -> bool:
        return isinstance(self.copies, np.ndarray)

    @cached_property
    def is_colour(self) -> bool:
        return any(len(copy.shape) == 3 for copy in self.copies)

    @property
    def is_unread(self) -> bool:
        """True for flat rows that look like pictures in no way that was tried."""
        return bool(self.remark and self.source and self.source.chosen.parts[0].values.ndim == 2)

    def photo(self, index: int) -> Pixels:
        copy = self.copies[index]
        if isinstance(copy, SmallCopy):
            return np.asarray(Image.open(io.BytesIO(copy.jpeg)))
        return copy

    def name(self, index: int) -> str:
        return self.files[index] if self.files else f"row {index}"

    def face(self, index: int) -> Placement | None:
        """The largest face in a photo. It is looked for once."""
        if index not in self._faces:
            self._faces[index] = next(iter(find_faces(self.photo(index), most=1)), None)
        return self._faces[index]

    def only(self, chosen: Sequence[int]) -> "Album":
        """Some of its photos, with no labels."""
        files = tuple(self.files[index] for index in chosen)
        return Album([self.copies[index] for index in chosen], files, {}, "", [])

    def spread(self, count: int) -> list[int]:
        """So many photos, evenly from the first to the last."""
        return np.unique(np.linspace(0, len(self) - 1, count).round().astype(int)).tolist()


def keep(photo: Pixels) -> Pixels | SmallCopy:
    if photo.shape[0] * photo.shape[1] <= CROP_PIXELS:
        return photo
    jpeg = io.BytesIO()
    Image.fromarray(photo).save(jpeg, "JPEG", quality=92)
    return SmallCopy(jpeg.getvalue(), photo.shape)


def list_skipped(skipped: Skipped, most: int = 3) -> str:
    more = f" And {len(skipped) - most:,} more." if len(skipped) > most else ""
    return " ".join(f"{name}: {reason}" for name, reason in skipped[:most]) + more
