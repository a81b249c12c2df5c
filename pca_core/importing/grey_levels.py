"""One straight-line map from a set's numbers to grey levels, which keeps its eigenfaces."""

import numpy as np

from pca_core.arrays import Array, Pixels, batches, to_pixels
from pca_core.images.photos import white_of

LUMA = np.array([0.299, 0.587, 0.114])  # as Pillow turns colour to grey
DIM = 64  # fractions that stay below this would lose too much by rounding


def grey_levels(stacks: list[Array]) -> tuple[Pixels, str]:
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
        black, white = 0, white_of(high, is_float=False)
    gain = 255 / (white - black)
    said = f"Values run from {low:.4g} to {high:.5g}"
    if (black, white) == (0, 255):
        said += ", and are taken as grey levels."
    else:
        shifted = f"(value {'−' if black > 0 else '+'} {abs(black):.4g})" if black else "value"
        said += f": grey level = {shifted} × {gain:.4g}."
    if len(stacks) == 1 and stacks[0].ndim == 3 and kind == np.uint8:
        return stacks[0], said
    parts = (to_pixels(gain * (grey(part) - black)) for s in stacks for part in batches(s))
    return np.concatenate(list(parts)), said


def grey(images: Array) -> Array:
    floats = images.astype(np.float64)
    if floats.ndim == 3:
        return floats
    return floats[..., 0] if floats.shape[3] == 1 else floats[..., :3] @ LUMA
