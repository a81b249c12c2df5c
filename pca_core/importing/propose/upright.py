"""Decide whether pictures stand up or lie on their side.

Symmetry is a weak sign: side light breaks it, and digits never had it. So faces are put to the
detector, and small dark pictures are compared with known digits, before symmetry is asked.
"""

import numpy as np
from PIL import Image

from pca_core.arrays import Floats, Pixels, to_pixels
from pca_core.datasets import cached_dataset
from pca_core.faces.detector import detect
from pca_core.images.resize import shrink

SIDE = 64
SINGLES = 7
SURE_VOTES = 6


def is_sideways(images: Floats, in_doubt: bool) -> bool:
    both = images, images.swapaxes(1, 2)
    # The mean is evenly lit, and mostly settles it alone, for an eighth of the work.
    as_is, turned = (_votes(each.mean(axis=0)) for each in both)
    if max(as_is, turned) < 2 * SURE_VOTES + 4 * min(as_is, turned):
        singles = images[:: -(-len(images) // SINGLES)]
        as_is += sum(_votes(image) for image in singles)
        turned += sum(_votes(image.T) for image in singles)
    if max(as_is, turned) >= SURE_VOTES + 2 * min(as_is, turned):
        return turned > as_is
    unlike, unlike_turned = map(_unlike_digits, both)
    if min(unlike, unlike_turned) < min(0.2, 0.85 * max(unlike, unlike_turned)):
        return unlike_turned < unlike
    lopsided, lopsided_turned = map(_lopsidedness, both)
    if min(lopsided, lopsided_turned) < 0.85 * max(lopsided, lopsided_turned):
        return lopsided_turned < lopsided
    return in_doubt


def _votes(image: Floats) -> int:
    return sum(box.votes for box in detect(enlarged(image), 2 * SIDE))


def enlarged(image: Floats) -> Pixels:
    levels = to_pixels(255 * (image - image.min()) / (np.ptp(image) or 1))
    size = np.ceil(np.array(image.shape[::-1]) * SIDE / np.sqrt(image.size)).astype(int)
    return np.asarray(Image.fromarray(levels).resize(tuple(size.tolist())))


def _unlike_digits(images: Floats) -> float:
    """Return 1 minus the usual correlation with the nearest 8 × 8 digit, which fills its height."""
    small = []
    for image in images:
        ink = np.abs(image - np.median(image))
        ys, xs = np.nonzero(ink >= 0.3 * ink.max())
        side = max(np.ptp(ys), np.ptp(xs)) + 1
        top, left = ((places.min() + places.max() + 1 - side) // 2 + side for places in (ys, xs))
        small.append(shrink(np.pad(ink, side)[top : top + side, left : left + side], (8, 8)))
    ours, known = (_patterns(stack) for stack in (np.array(small), cached_dataset("digits").images))
    return float(1 - (ours @ known.T).max(axis=1).mean())


def _patterns(images: Floats | Pixels) -> Floats:
    rows = images.reshape(len(images), -1).astype(float)
    rows -= rows.mean(axis=1, keepdims=True)
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-300)


def _lopsidedness(images: Floats) -> float:
    """Measure a set's asymmetry by its mean and by its edges, which side light changes less."""
    maps = images.mean(axis=0), np.hypot(*np.gradient(images, axis=(1, 2))).mean(axis=0)
    return sum(float(np.abs(m - m[:, ::-1]).mean() / (m.std() or 1)) for m in maps)
