"""Check and read a crop that a visitor has sent. `browser/js/photo/cutting.js` makes it."""

import base64
from dataclasses import dataclass
from typing import Any

from pca_core import InputError
from pca_core.arrays import Pixels
from pca_core.faces.finder import is_face_at
from pca_core.images.photos import Claim, decode_photo
from pca_core.images.placement import Frame, Placement
from pca_core.images.tone import Cut, cut, unaligned

LONGEST_SIDE = 256
NOT_A_CROP = "What arrived is not a crop of a photo. Reload the page, and try again."


@dataclass(frozen=True, eq=False)
class Crop:
    pixels: Pixels
    placement: Placement | None  # of the face. Without one, it is the whole photo, shrunk.
    token: str  # by which the browser knows the photo

    @classmethod
    def read(cls, message: Any, claim: Claim) -> "Crop":
        """Read a crop from the browser's message, and check every value in it."""
        try:
            content = base64.b64decode(message["picture"])
            numbers = [float(number) for number in message["placement"] or ()]
            placement = Placement(*numbers) if numbers else None
            token = str(message["token"])[:40]
        except (TypeError, ValueError, LookupError) as error:
            raise InputError(NOT_A_CROP) from error
        is_sane = all(abs(number) < 1000 for number in numbers)  # which NaN is not
        if not is_sane or (placement and placement.width < 1):
            raise InputError(NOT_A_CROP)
        return cls(decode_photo(content, LONGEST_SIDE, claim, colour=True)[0], placement, token)

    def check_face(self) -> None:
        if not self.placement or not is_face_at(self.pixels, self.placement):
            raise InputError(
                "No face was found. Try a photo in which the person looks at the camera."
            )

    def in_frame(self, frame: Frame) -> Cut:
        """Return the face as the set would show it, or if there is none, the whole photo."""
        if self.placement:
            return cut(self.pixels, self.placement, frame)
        return unaligned(self.pixels, frame)
