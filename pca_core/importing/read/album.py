"""An album holds a user's pictures as they were read, before they get one size."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PIL import Image

from pca_core.arrays import Pixels
from pca_core.faces.finder import find_faces
from pca_core.images.dataset import Traits
from pca_core.images.placement import Placement

CROP_PIXELS = 320 * 320  # a photo up to this size is kept exactly as it is


@dataclass(frozen=True)
class SmallCopy:
    """This is a large photo, compressed again to about 40 kB where its pixels took megabytes."""

    jpeg: bytes
    shape: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Album:
    copies: Sequence[Pixels | SmallCopy] | Pixels
    files: tuple[str, ...] = ()  # one for each photo, or none if they have no names
    stored: Traits | None = None  # of a set that the app has exported, and that opens as it is
    found_faces: dict[int, Placement | None] = field(default_factory=dict)  # filled in by `face`

    def __len__(self) -> int:
        return len(self.copies)

    @property
    def is_stack(self) -> bool:
        return isinstance(self.copies, np.ndarray)

    @cached_property
    def is_colour(self) -> bool:
        return any(len(copy.shape) == 3 for copy in self.copies)

    def photo(self, index: int) -> Pixels:
        copy = self.copies[index]
        if isinstance(copy, SmallCopy):
            return np.asarray(Image.open(io.BytesIO(copy.jpeg)))
        return copy

    def name(self, index: int) -> str:
        return self.files[index] if self.files else f"row {index}"

    def face(self, index: int) -> Placement | None:
        """Return the largest face in a photo. It is looked for only once."""
        if index not in self.found_faces:
            self.found_faces[index] = next(iter(find_faces(self.photo(index), most=1)), None)
        return self.found_faces[index]

    def only(self, chosen: Sequence[int]) -> "Album":
        """Return an album of the chosen photos."""
        found = self.found_faces
        return Album(
            [self.copies[index] for index in chosen],
            tuple(self.files[index] for index in chosen) if self.files else (),
            found_faces={new: found[old] for new, old in enumerate(chosen) if old in found},
        )

    def spread(self, count: int) -> list[int]:
        """Return the places of so many photos, evenly from the first to the last."""
        return np.unique(np.linspace(0, len(self) - 1, count).round().astype(int)).tolist()


def packed_if_large(photo: Pixels) -> Pixels | SmallCopy:
    if photo.shape[0] * photo.shape[1] <= CROP_PIXELS:
        return photo
    jpeg = io.BytesIO()
    Image.fromarray(photo).save(jpeg, "JPEG", quality=92)
    return SmallCopy(jpeg.getvalue(), photo.shape)
