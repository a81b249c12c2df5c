"""A photo from outside the set, and the faces in it."""

import secrets
import threading
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property

from pages.browser.encoding import jpeg_of, text_of
from pca_core.arrays import Pixels
from pca_core.faces.finder import find_faces
from pca_core.images.photos import Claim, decode_photo
from pca_core.images.placement import Frame, Placement
from pca_core.images.tone import Cut, cut, unaligned

PREVIEW_SIDE = 1024

# One photo at a time: that bounds the memory for decoding, and leaves a core for everybody else.
_turn = threading.Lock()


@dataclass(eq=False)
class Photo:
    pixels: Pixels
    faces: list[Placement]  # as found, largest first
    by_hand: Placement | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    measured: dict[Hashable, dict[str, object]] = field(default_factory=dict)  # one at most

    @property
    def placement(self) -> Placement:
        h, w = self.pixels.shape[:2]
        return self.by_hand or next(iter(self.faces), Placement(w / 2, h / 2, 0.6 * min(h, w)))

    @cached_property
    def preview(self) -> str:
        """A JPEG in base 64. It goes over the visitor's own socket, and so has no address."""
        return text_of(jpeg_of(self.pixels, longest_side=PREVIEW_SIDE))

    def in_frame(self, frame: Frame) -> Cut:
        """The face as the set would show it, or if there is none, the whole photo."""
        if self.faces or self.by_hand:
            return cut(self.pixels, self.placement, frame)
        return unaligned(self.pixels, frame)


def read_photo(content: bytes, claim: Claim) -> Photo:
    with _turn:
        pixels = decode_photo(content, claim=claim, colour=True)[0]
        return Photo(pixels, find_faces(pixels))
