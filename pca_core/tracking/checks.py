"""Check the frames and the box that a caller passes to the tracker."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from pca_core.arrays import Array
from pca_core.checks import as_numbers, same_range
from pca_core.errors import InputError
from pca_core.images.placement import LONGEST_SIDE

Rectangle = tuple[float, float, float, float]  # left, top, width, height

SMALLEST_BOX = 4  # pixels


def as_frames(frames: ArrayLike) -> Array:
    stack = as_numbers(frames, "frames")
    if stack.ndim != 3 or not stack.size or max(stack.shape[1:]) > LONGEST_SIDE:
        raise InputError(
            f"The frames have shape {stack.shape}. Pass a stack of grey frames, (n, h, w)."
        )
    same_range(stack)
    return stack


def as_box(box: Sequence[float], size: tuple[int, ...]) -> Rectangle:
    """It may hang over the edge of the frame, as long as its centre is inside."""
    values = as_numbers(box, "numbers of the box")
    if values.shape != (4,):
        raise InputError(f"The box is {box!r}. Give four numbers: left, top, width and height.")
    (left, top, width, height) = map(float, values)
    (h, w) = size
    if min(width, height) < SMALLEST_BOX:
        raise InputError(
            f"The box is {width:g} x {height:g} pixels. Make each side at least {SMALLEST_BOX}."
        )
    centred_inside = 0 <= left + width / 2 <= w and 0 <= top + height / 2 <= h
    if not centred_inside or width > 2 * w or height > 2 * h:
        raise InputError(
            f"The box ({left:g}, {top:g}, {width:g}, {height:g}) lies outside the frame, which is "
            f"{w} pixels wide and {h} high. Give left, top, width and height within it."
        )
    return left, top, width, height
