"""Map a set's numbers to grey levels by one straight line, which keeps its eigenfaces."""

import numpy as np

from pca_core.arrays import Array, Floats, Pixels, batches, to_pixels
from pca_core.errors import InputError
from pca_core.images.channels import LUMA
from pca_core.images.photos import white_of

DIM = 64  # fractions that stay below this would lose too much by rounding
SAMPLED = 100  # images
FAR = 8  # times the range of the usual values


def grey_levels(stacks: list[Array], colour: bool = False) -> tuple[Pixels, str]:
    """Return stacks (n, h, w), or with channels last, as one, and a sentence on what was done."""
    low, high = min(float(s.min()) for s in stacks), max(float(s.max()) for s in stacks)
    kind = np.result_type(*stacks)
    is_whole = kind.kind in "iu" or all(
        (part == np.rint(part)).all() for s in stacks for part in batches(s)
    )
    black, white = low, high
    if kind.kind in "bf" and low >= -0.002 and 0.5 < high <= 1.001:
        black, white = 0, 1
    elif (low >= -0.5 and high <= 255.5 and (is_whole or high >= DIM)) or low == high:
        black, white = 0, 255
    elif kind == np.uint16:
        black = 0
        white = white_of(high, is_float=False)
    if not (is_whole and (black, white) == (0, 255)):
        _refuse_stray_value(stacks, low, high)
    gain = 255 / (white - black)
    said = f"Values run from {low:.4g} to {high:.5g}"
    if (black, white) == (0, 255):
        said += ", and are taken as grey levels."
    else:
        shifted = f"(value {'−' if black > 0 else '+'} {abs(black):.4g})" if black else "value"
        said += f": grey level = {shifted} × {gain:.4g}."
    stacks = [_channels(stack) for stack in stacks] if colour else stacks
    if len(stacks) == 1 and (colour or stacks[0].ndim == 3) and kind == np.uint8:
        return stacks[0], said
    floats = (part.astype(np.float64) for stack in stacks for part in batches(stack))
    parts = (to_pixels(gain * ((part if colour else _grey(part)) - black)) for part in floats)
    return np.concatenate(list(parts)), said


def _refuse_stray_value(stacks: list[Array], low: float, high: float) -> None:
    """Refuse a mark such as −9999, beside which all the real pixels would get one grey level."""
    some = np.concatenate([stack[:: 1 + len(stack) // SAMPLED].ravel() for stack in stacks])
    darkest, lightest = np.quantile(some.astype(float), [0.02, 0.98])
    span = lightest - darkest
    middle = (darkest + lightest) / 2
    distances = np.abs(some - middle)
    has_long_tail = ((distances > 2 * span) & (distances < FAR * span)).any()
    stray = max(low, high, key=lambda value: abs(value - middle))
    if not span or has_long_tail or abs(stray - middle) < FAR * span:
        return
    before = 0
    for stack in stacks:
        if len(places := np.argwhere(stack == stray)):
            image, row, column = places[0, :3] + 1
            raise InputError(
                f"Image {before + image} has the value {stray:g} in row {row}, column {column} "
                f"(counted from 1), but most pixels are between {darkest:.3g} and {lightest:.3g}. "
                "If it marks a missing pixel, put a real value there, or leave that image out."
            )
        before += len(stack)


def _channels(stack: Array) -> Array:
    return stack if stack.ndim == 3 else stack[..., 0] if stack.shape[3] == 1 else stack[..., :3]


def _grey(stack: Floats) -> Floats:
    return stack @ LUMA if (stack := _channels(stack)).ndim == 4 else stack
