"""One straight-line map from a set's numbers to grey levels, which keeps its eigenfaces."""

import numpy as np

from pca_core.arrays import Array, Floats, Pixels, batches, to_pixels
from pca_core.images.channels import LUMA
from pca_core.images.photos import white_of

DIM = 64  # fractions that stay below this would lose too much by rounding


def grey_levels(stacks: list[Array], colour: bool = False) -> tuple[Pixels, str]:
    """Stacks (n, h, w), or with channels last, as one; and what was done, as a sentence."""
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


def _channels(stack: Array) -> Array:
    return stack if stack.ndim == 3 else stack[..., 0] if stack.shape[3] == 1 else stack[..., :3]


def _grey(stack: Floats) -> Floats:
    return stack @ LUMA if (stack := _channels(stack)).ndim == 4 else stack
