"""Describe where a face lies in a picture, and cut it out from there.

A point (x, y) is the complex number x + iy, with y down and pixel (0, 0) covering 0 to 1.
Multiplying by one complex number then scales and turns at once.
"""

import cmath
import math
from dataclasses import dataclass, replace

import numpy as np

from pca_core.arrays import Array, Floats
from pca_core.images.channels import LUMA


@dataclass(frozen=True)
class Placement:
    x: float  # the face's centre, in pixels
    y: float
    width: float  # from cheek to cheek, in pixels
    angle: float = 0.0  # degrees, clockwise

    @classmethod
    def of(cls, centre: complex, across: complex) -> "Placement":
        angle = math.degrees(cmath.phase(across))
        return cls(float(centre.real), float(centre.imag), float(abs(across)), angle)

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    @property
    def across(self) -> complex:
        """Return the step from the left edge of the face to its right edge."""
        return cmath.rect(self.width, math.radians(self.angle))

    def carried(self, source: "Placement", target: "Placement") -> "Placement":
        """Return where this goes under the move, zoom and turn that takes `source` to `target`."""
        factor = target.across / source.across
        centre = target.centre + factor * (self.centre - source.centre)
        return Placement.of(centre, factor * self.across)


@dataclass(frozen=True)
class Frame:
    """A frame gives the size of a set's images, where the face usually lies, and its usual tone."""

    size: tuple[int, int]
    face: Placement
    brightness: float = 128.0  # the mean grey level within the oval
    contrast: float = 40.0  # the standard deviation there
    tint: tuple[float, ...] = ()  # in colour, how far each channel's mean lies from the brightness

    def oval(self) -> Array:
        """Return a mask that is true on the face, (h, w)."""
        y, x = np.indices(self.size) + 0.5
        points = (x + 1j * y - self.face.centre) / self.face.across
        return np.hypot(points.real / OVAL[0], points.imag / OVAL[1]) <= 1

    def toned_like(self, images: Array) -> "Frame":
        """Return this frame with the median tone of these images."""
        inside = images[:, self.oval()]  # (n, pixels), or with channels last
        grey = inside @ LUMA if images.ndim == 4 else inside
        brightness, contrast = (float(np.median(of(grey, axis=1))) for of in (np.mean, np.std))
        tint = np.median((inside.T - grey.T).mean(axis=1), axis=1) if images.ndim == 4 else ()
        return replace(self, brightness=brightness, contrast=contrast, tint=tuple(map(float, tint)))


OVAL = (0.5, 0.62)  # half its width and half its height, in face widths
LONGEST_SIDE = 32_000  # that OpenCV can warp


def warp(photo: Array, face: Placement, frame: Frame) -> Floats:
    """Move, zoom and turn a photo so that `face` lies where the frame has its face."""
    import cv2

    if max(photo.shape[:2]) > LONGEST_SIDE:  # a stretch round the face is all that is needed
        top, left = (
            max(0, min(int(at), side) - LONGEST_SIDE // 2)
            for at, side in zip((face.y, face.x), photo.shape, strict=False)
        )
        photo = photo[top : top + LONGEST_SIDE, left : left + LONGEST_SIDE]
        face = replace(face, x=face.x - left, y=face.y - top)
    h, w = frame.size
    # Sampled as finely as the photo and then averaged, so that fine detail does not alias.
    fine = max(1, min(math.ceil(face.width / frame.face.width - 0.25), 4096 // max(h, w)))
    step = face.across / frame.face.across / fine
    # OpenCV counts from the centre of the first pixel.
    start = face.centre + step * (0.5 + 0.5j - fine * frame.face.centre) - (0.5 + 0.5j)
    matrix = np.array([[step.real, -step.imag, start.real], [step.imag, step.real, start.imag]])
    sampled = cv2.warpAffine(
        photo,
        matrix,
        (fine * w, fine * h),
        flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )
    averaged = cv2.resize(sampled.astype(np.float32), (w, h), interpolation=cv2.INTER_AREA)
    return averaged.astype(np.float64)


def whole(photo: Array) -> Placement:
    """Return a placement that spans the picture's width."""
    h, w = photo.shape[:2]
    return Placement(w / 2, h / 2, w)
