"""Simulate a snapshot, by putting a tight portrait somewhere on a larger background."""

import numpy as np

from pca_core.arrays import Pixels, to_pixels
from pca_core.images.placement import Frame, Placement, warp, whole


def paste(portrait: Pixels, target: Placement, size: tuple[int, int]) -> Pixels:
    """Paste a portrait at `target`, on a wall that darkens toward the floor."""
    frame = Frame(size, target)
    # A border of one pixel, which `warp` repeats outward, marks what is not the portrait.
    bordered = np.pad(np.ones(portrait.shape, np.float32), 1)
    inner = Placement(whole(bordered).x, whole(bordered).y, portrait.shape[1])
    cover = warp(bordered, inner, frame).clip(0, 1)
    wall = np.linspace(190, 110, size[0])[:, None]
    return to_pixels(cover * warp(portrait, whole(portrait), frame) + (1 - cover) * wall)
