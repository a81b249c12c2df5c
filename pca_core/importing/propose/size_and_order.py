"""List the ways in which an array may hold pictures, and score each of them.

In a picture, neighbouring pixels differ much less than two pixels taken at random. In a flat row,
the pixel below lies one line further on, so the differences dip at the length of a line.
"""

import math
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np

from pca_core.arrays import Array, Floats
from pca_core.importing.propose.upright import is_sideways

SAMPLED = 48  # images
SHORTEST_SIDE = 4  # pixels
MOST_EXTRAS = 4  # an index and labels at the ends of a flat row
ROUGH = 0.85
SMOOTH = 0.45
DIP = 0.9
WIDE = 2.1  # proportions beyond which a layout is penalised
PER_DOUBLING = 0.25  # of those proportions, as a share of the cost
LABELLED = 0.75  # the discount for having one label an image
USUAL = 0.85  # and for following the file's habit
PER_EXTRA = 1.05  # what each value that is no pixel costs
OFFERED = 3


@dataclass(frozen=True)
class Layout:
    axis: int  # along which one image follows another
    shape: tuple[int, int]
    order: str = "C"  # "F" if pixels run column by column
    lead: int = 0  # values before the pixels, in a flat row
    roughness: float = field(default=1.0, compare=False)  # 0 for smooth, and 1 for noise
    like_pictures: bool = field(default=False, compare=False)

    def images(self, values: Array) -> Array:
        """Return the values as images, (n, h, w)."""
        lines = self.shape if self.order == "C" else self.shape[::-1]
        stack = np.moveaxis(values, self.axis, 0)
        if stack.ndim == 2:
            stack = stack[:, self.lead : self.lead + math.prod(lines)].reshape(-1, *lines)
        return stack if self.order == "C" else stack.swapaxes(1, 2)

    def sample(self, values: Array, count: int = SAMPLED) -> Floats:
        return self.images(_some(values, self.axis, count))

    def extras(self, values: Array) -> dict[int, Array]:
        """Return the columns that are not pixels, by their position from 1."""
        if values.ndim != 2:
            return {}
        rows = np.moveaxis(values, self.axis, 0)
        places = [*range(self.lead), *range(self.lead + math.prod(self.shape), rows.shape[1])]
        return {place + 1: rows[:, place] for place in places}

    def transposed(self) -> "Layout":
        return replace(self, shape=self.shape[::-1], order="F" if self.order == "C" else "C")


def layouts_of(
    values: Array, counts: set[int], by_columns: bool, shape: tuple[int, int] | None = None
) -> list[Layout]:
    """Return possible layouts, likeliest first.

    `counts` are the lengths of labels, and `by_columns` is the usual order in this kind of file.
    """
    found = _of_stack(values) if values.ndim == 3 else _of_flat(values, shape)

    def cost(layout: Layout) -> tuple[bool, float]:
        excess = max(0, math.log2(max(layout.shape) / min(layout.shape) / WIDE))
        labelled = values.shape[layout.axis] in counts
        discount = (LABELLED if labelled else 1) * PER_EXTRA ** len(layout.extras(values))
        if values.ndim == 3 and (layout.axis == 2) == by_columns:
            # NumPy's own order stands if it shows pictures, however alike they are.
            stands = not by_columns and layout.roughness < SMOOTH and excess < 0.5
            discount *= 0 if stands else USUAL
        return not layout.like_pictures, layout.roughness * (1 + PER_DOUBLING * excess) * discount

    found = sorted((f for f in found if not shape or sorted(f.shape) == sorted(shape)), key=cost)
    if values.ndim == 3 and found and not found[0].like_pictures:
        found.sort(key=lambda layout: layout.axis)
    pairs = [[layout, layout.transposed()] for layout in found[: len(found) if shape else OFFERED]]
    if pairs and values.ndim == 2 and is_sideways(pairs[0][0].sample(values), by_columns):
        pairs[0].reverse()
    return [layout for pair in pairs for layout in pair if not shape or layout.shape == shape]


def axis_of_images(values: Array, shape: tuple[int, int] | None = None) -> int | None:
    """Return the axis along which a matrix or a stack holds pictures, or None."""
    found = _of_stack(values) if values.ndim == 3 else _of_flat(values, shape)
    best = min((f for f in found if f.like_pictures), key=lambda f: f.roughness, default=None)
    return best.axis if best else None


def is_one_picture(values: Array) -> bool:
    """Tell whether a matrix is one picture, which is smooth down its columns and along its rows."""
    if values.ndim != 2 or max(values.shape) > WIDE * min(values.shape):
        return False
    return any(f.axis == 0 and f.roughness < SMOOTH for f in _of_stack(values[None]))


def _of_stack(values: Array) -> list[Layout]:
    found = []
    for axis in (0, 2):
        stack = np.moveaxis(_some(values, axis, SAMPLED), axis, 0)
        _, h, w = stack.shape
        if min(h, w) < SHORTEST_SIDE:  # too small to judge: a table of points, say
            if axis == 0:
                found.append(Layout(0, (h, w), like_pictures=max(h, w) < SHORTEST_SIDE or h == 1))
            continue
        steps = (np.abs(np.diff(stack, axis=along)).mean() for along in (1, 2))
        roughness = float(max(steps) / _at_random(stack.reshape(len(stack), -1)))
        found.append(Layout(axis, (h, w), "C", 0, roughness, roughness < ROUGH))
    return found


def _of_flat(values: Array, shape: tuple[int, int] | None) -> list[Layout]:
    found = []
    for axis in (0, 1):
        rows = np.moveaxis(_some(values, axis, SAMPLED), axis, 0)
        length = rows.shape[1]
        # Without its ends, where an index would outweigh all the pixels.
        inner = rows[:, MOST_EXTRAS:-MOST_EXTRAS] if length >= 8 * MOST_EXTRAS else rows
        chance = _at_random(inner)

        @cache
        def apart(step: int, inner: Floats = inner, chance: float = chance) -> float:
            if not 0 < step < inner.shape[1]:
                return 1
            return float(np.abs(inner[:, step:] - inner[:, :-step]).mean() / chance)

        for pixels in range(length, max(length - MOST_EXTRAS, 1) - 1, -1):
            sides = range(
                max(SHORTEST_SIDE, math.isqrt(pixels // 8)),
                min(math.isqrt(8 * pixels), pixels // SHORTEST_SIDE) + 1,
            )
            for line in sorted(set(shape)) if shape else sides:
                if pixels % line or (shape and pixels != math.prod(shape)):
                    continue
                roughness = apart(line)
                # Against both sides together, because slanting strokes move the dip a little.
                near, far = ((apart(line - by) + apart(line + by)) / 2 for by in (1, line // 2))
                dips = roughness < min(near, DIP * far)
                # Thin strokes are smooth in one direction only.
                smoother, rougher = sorted([roughness, apart(1)])
                alike = dips and smoother < ROUGH and rougher < 1
                # Values left over must earn their place, or any length would do.
                if alike or shape or pixels == length:
                    lead = _lead(rows, pixels, line)
                    found.append(Layout(axis, (pixels // line, line), "C", lead, roughness, alike))
    return found


def _lead(rows: Floats, pixels: int, line: int) -> int:
    """Count the extra values before the pixels. They are least like the pixel below or above."""
    extras = rows.shape[1] - pixels
    if not extras:
        return 0
    steps = np.abs(rows[:, line:] - rows[:, :-line]).mean(axis=0)
    return min(range(extras, -1, -1), key=lambda lead: steps[lead : lead + pixels - line].sum())


def _at_random(rows: Floats) -> float:
    """Return the usual difference between two pixels of one image."""
    others = np.random.default_rng(0).permutation(rows.shape[1])
    return float(np.abs(rows - rows[:, others]).mean()) or 1e-300


def _some(values: Array, axis: int, count: int) -> Floats:
    places = np.unique(np.linspace(0, values.shape[axis] - 1, count).astype(int))
    chosen = np.moveaxis(np.moveaxis(values, axis, 0)[places], 0, axis)
    return np.nan_to_num(chosen.astype(float), posinf=0, neginf=0)
