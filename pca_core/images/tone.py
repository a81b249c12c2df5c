"""Giving a face the tone of a set for the arithmetic, and taking that off again for the eye.

A dim or a warm photo lies far from every face of a set, for no reason that concerns the face.
So weights come from a matched copy. But skin is never shown lighter or darker than it was.
"""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Floats, Pixels, to_pixels
from pca_core.images.channels import as_kind, in_grey
from pca_core.images.placement import Frame, Placement, warp
from pca_core.images.resize import shrink_one
from pca_core.pca import Model

LEAST_CONTRAST = 2.0  # keeps a blank wall from being stretched into noise
MOST_BALANCE = 3.0  # and a channel that the lamp lacks


@dataclass(frozen=True, eq=False)
class Cut:
    """A picture in a set's frame. Its matched copy is gain * own + offset, channel by channel."""

    own: Floats  # in the photo's tone
    gain: Floats | float = 1
    offset: Floats | float = 0

    @property
    def shown(self) -> Pixels:
        return to_pixels(self.own)

    @property
    def matched(self) -> Floats:
        return self.gain * self.own + self.offset

    def undone(self, image: Array) -> Floats:
        """Any image of the set's tone, in the photo's."""
        return (image - self.offset) / self.gain

    def errors(self, model: Model) -> Floats:
        """For k = 0..rank, in the photo's tone. Gains that differ leave no right angles to use."""
        residual = (self.matched - model.mean).ravel()
        scales = np.broadcast_to(np.power(self.gain, -2.0), model.mean.shape).ravel()
        squares = [np.square(residual) @ scales]
        for weight, row in zip(
            model.project(self.matched), model.rows(model.eigenfaces), strict=True
        ):
            residual -= weight * row
            squares.append(np.square(residual) @ scales)
        return np.sqrt(np.array(squares) / residual.size)


def cut(photo: Pixels, face: Placement, frame: Frame) -> Cut:
    """The face, grey or in colour as the frame is."""
    own = as_kind(warp(photo, face, frame), bool(frame.tint))
    oval = frame.oval()
    mean = own[oval].mean(axis=0)
    wanted = frame.brightness + np.array(frame.tint or 0)
    # A coloured lamp multiplies each channel by its own factor. In grey, the balance is 1.
    balance = (wanted + 1) / (frame.brightness + 1) * (in_grey(own)[oval].mean() + 1) / (mean + 1)
    balance = np.clip(balance, 1 / MOST_BALANCE, MOST_BALANCE) if frame.tint else 1
    gain = balance * frame.contrast / max(in_grey(own * balance)[oval].std(), LEAST_CONTRAST)
    return Cut(own, gain, wanted - gain * mean)


def crop(photo: Pixels, face: Placement, frame: Frame) -> Pixels:
    return to_pixels(cut(photo, face, frame).matched)


def unaligned(photo: Pixels, frame: Frame) -> Cut:
    """The whole photo squeezed into the frame, which is what alignment improves on."""
    return Cut(as_kind(shrink_one(photo, frame.size), bool(frame.tint)))
