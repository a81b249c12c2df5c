"""A recipe gives the size and the steps by which pictures are prepared."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from pca_core.datasets import aligned
from pca_core.images.resize import size_within
from pca_core.importing import limits
from pca_core.importing.propose.are_faces import Showing, showing
from pca_core.importing.read.album import CROP_PIXELS, Album
from pca_core.runtime.fits import fit_bytes

USUAL_PIXELS = 128 * 128
LONGER_SIDES = (16, 24, 32, 48, 64, 96, 128, 192, 256)
ALIGNED_SCALES = (0.5, 0.75, 1, 1.5, 2)
MOST_CUT = 0.3  # of a photo's height or width, that may be lost without a word


@dataclass(frozen=True)
class Recipe:
    size: tuple[int, int]
    align: bool = False
    mirror: bool = False
    equalise: bool = False
    standardise: bool = False

    def count(self, album: Album) -> int:
        return len(album) * (2 if self.mirror else 1)

    def shape(self, album: Album) -> tuple[int, ...]:
        return _shape(album, self.size)


def whole_size(album: Album) -> tuple[int, int]:
    """Return the commonest size, shrunk if the photos are too large to be crops."""
    (h, w), _ = Counter(copy.shape[:2] for copy in album.copies).most_common(1)[0]
    return (h, w) if h * w <= CROP_PIXELS or album.is_stack else size_within((h, w), USUAL_PIXELS)


def sizes(album: Album, align: bool) -> list[tuple[int, int]]:
    """Return the sizes to offer, from small to large."""
    if align:
        h, w = aligned.FRAME.size
        return [(round(scale * h), round(scale * w)) for scale in ALIGNED_SCALES]
    h, w = whole_size(album)
    scales = [side / max(h, w) for side in LONGER_SIDES if side < max(h, w)]
    return sorted({(max(1, round(s * h)), max(1, round(s * w))) for s in (*scales, 1)})


def usual_recipe(album: Album) -> Recipe:
    may_align = not album.stored and len(album) <= limits.MAX_PHOTOS
    align = may_align and showing(album) is Showing.SNAPSHOTS
    standardise = bool(album.stored and album.stored.standardised)
    return Recipe(usual_size(album, align), align, standardise=standardise)


def usual_size(album: Album, align: bool) -> tuple[int, int]:
    if album.stored and not align:
        return whole_size(album)
    most = math.prod(aligned.FRAME.size) if align else USUAL_PIXELS
    usual = [size for size in sizes(album, align) if math.prod(size) <= most]
    fitting = [s for s in usual if fit_bytes(len(album), _shape(album, s)) <= limits.MAX_FIT_BYTES]
    return (fitting or usual)[-1]


def check_memory(album: Album, recipe: Recipe) -> None:
    offered = [_shape(album, size) for size in sizes(album, recipe.align)]
    limits.check_fit(recipe.count(album), recipe.shape(album), recipe.standardise, offered)


def remark_on_cuts(album: Album, recipe: Recipe) -> str:
    """Return a warning if photos of other proportions lose much more than a margin."""
    if recipe.align or album.is_stack:
        return ""
    h, w = recipe.size
    ratios = np.array([copy.shape[0] / copy.shape[1] for copy in album.copies]) / (h / w)
    lost = 1 - np.minimum(ratios, 1 / ratios)
    if not len(cut := np.flatnonzero(lost > MOST_CUT)):
        return ""
    return (
        f"To fit {h} × {w}, {len(cut):,} of the photos, such as {album.name(cut[0])}, lose up to "
        f"{lost.max():.0%} of their height or width. That can cut off a head."
    )


def _shape(album: Album, size: tuple[int, int]) -> tuple[int, ...]:
    return (*size, 3) if album.is_colour else size
