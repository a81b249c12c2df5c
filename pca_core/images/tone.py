"""Give a face the tone of a set for the arithmetic, and take that off again for the eye.

A dim or a warm photo lies far from every face of a set, for no reason that concerns the face.
So weights come from a matched copy. But skin is never shown lighter or darker than it was.
"""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Floats, Pixels, to_pixels
from pca_core.images.channels import as_kind, in_grey
from pca_core.images.placement import Frame, Placement, warp
from pca_core.images.resize import shrink_one

LEAST_CONTRAST = 2.0  # keeps a blank wall from being stretched into noise
MOST_BALANCE = 3.0  # and a channel that the lamp lacks

Level = Floats | float  # one for each channel, or one for all


@dataclass(frozen=True, eq=False)
class Cut:
    """A cut is a picture in a set's frame.

    Its matched copy is gain * own + offset, for each channel.
    """

    own: Floats  # in the photo's tone
    gain: Level = 1
    offset: Level = 0

    @property
    def shown(self) -> Pixels:
        return to_pixels(self.own)

    @property
    def matched(self) -> Floats:
        return self.gain * self.own + self.offset

    def undone(self, image: Array) -> Floats:
        """Convert an image from the set's tone back to the photo's."""
        return (image - self.offset) / self.gain


def gain_and_offset(
    mean: Level, spread: float, brightness: Level, contrast: Level
) -> tuple[Level, Level]:
    """Return the gain and offset that turn a mean and a spread into a brightness and a contrast.

    >>> gain_and_offset(mean=40, spread=10, brightness=128, contrast=30)
    (3.0, 8.0)
    """
    gain = contrast / max(spread, LEAST_CONTRAST)
    return gain, brightness - gain * mean


def cut(photo: Pixels, face: Placement, frame: Frame) -> Cut:
    """Cut out a face, in grey or in colour as the frame is, and match it to the frame's tone."""
    own = as_kind(warp(photo, face, frame), bool(frame.tint))
    oval = frame.oval()
    mean = own[oval].mean(axis=0)
    wanted = frame.brightness + np.array(frame.tint or 0)
    # A coloured lamp multiplies each channel by its own factor. In grey, the balance is 1.
    balance = (wanted + 1) / (frame.brightness + 1) * (in_grey(own)[oval].mean() + 1) / (mean + 1)
    balance = np.clip(balance, 1 / MOST_BALANCE, MOST_BALANCE) if frame.tint else 1
    spread = in_grey(own * balance)[oval].std()
    return Cut(own, *gain_and_offset(mean, spread, wanted, balance * frame.contrast))


def crop(photo: Pixels, face: Placement, frame: Frame) -> Pixels:
    return to_pixels(cut(photo, face, frame).matched)


def unaligned(photo: Pixels, frame: Frame) -> Cut:
    """Squeeze the whole photo into the frame, to show what alignment improves on."""
    return Cut(as_kind(shrink_one(photo, frame.size), bool(frame.tint)))
