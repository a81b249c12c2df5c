"""Fold an axis of people and an axis of their photos into one axis of images."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pca_core.arrays import Array
from pca_core.importing.propose.size_and_order import layouts_of
from pca_core.importing.read.arrays import Variable

CHANNELS = (1, 3, 4)
ALIKE_EDGES = 0.8  # the correlation between two channels of one photo is far above this
WIDEST = 4  # proportions of a picture
SAMPLED = 8  # images


def as_images(variable: Variable) -> Variable:
    """Return a variable with its channels last.

    Two axes are merged if only that gives pictures.
    """
    values = variable.values
    if values.ndim == 4 and any(size in CHANNELS for size in values.shape[1:]):
        variable = replace(variable, values=_channels_last(values))
        if _are_channels(variable.values):
            return variable
    elif values.ndim == 2 or (values.ndim == 3 and _shows_pictures(values)):
        return variable

    found = [
        (layout.roughness, folded)
        for folded, axis in _foldings(replace(variable, values=values))
        for layout in layouts_of(folded.values, set(), by_columns=axis > 0)[:1]
        if layout.like_pictures and layout.axis == axis
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else variable


def _foldings(variable: Variable) -> Iterator[tuple[Variable, int]]:
    """Yield the variable with two axes merged, and the place of the merged axis.

    These are the first two, as is usual in NumPy, and then the last two, as in MATLAB.

    The outer one is more likely the people. Both become labels.
    """
    values = variable.values
    last = values.ndim - 1
    for outer, inner, axis in ((0, 1, 0), (last, last - 1, last - 1)):
        people, photos = values.shape[outer], values.shape[inner]
        labels = {
            f"axis {outer + 1}": np.repeat(np.arange(1, people + 1), photos),
            f"axis {inner + 1}": np.tile(np.arange(1, photos + 1), people),
        }
        in_front = np.moveaxis(values, (outer, inner), (0, 1))
        images = np.moveaxis(in_front.reshape(-1, *in_front.shape[2:]), 0, axis)
        yield replace(variable, values=images, folded=labels), axis


def _shows_pictures(stack: Array) -> bool:
    layouts = layouts_of(stack, set(), by_columns=False)
    is_small = (
        max(stack.shape) <= WIDEST * sorted(stack.shape)[1]
    )  # no axis is long enough for a flat image
    return is_small or any(
        f.like_pictures and max(f.shape) <= WIDEST * min(f.shape) for f in layouts
    )


def _channels_last(values: Array) -> Array:
    """Return (n, h, w, c), also from PyTorch's (n, c, h, w) or MATLAB's (h, w, c, n)."""
    _, h, w, c = values.shape
    if c in CHANNELS and (w > 4 or c == 1 or w not in (1, 3) or h <= 4):
        return values
    return values.transpose((0, 2, 3, 1) if h in CHANNELS else (3, 0, 1, 2))


def _are_channels(values: Array) -> bool:
    """Tell whether three planes are colour channels.

    Channels have their edges in the same places, and three photos of one person do not.
    """
    if values.shape[3] == 1 or values.shape[2] < 2:
        return True
    some = np.nan_to_num(values[:: -(-len(values) // SAMPLED)].astype(float), posinf=0, neginf=0)
    red, green = (np.diff(some[..., channel], axis=2).ravel() for channel in (0, 1))
    return bool(red @ green >= ALIKE_EDGES * np.linalg.norm(red) * np.linalg.norm(green))
