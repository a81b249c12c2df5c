"""Build the pieces that all topics use: two sides to compare, rows of pictures, and plots."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from pages.browser.encoding import short
from pages.browser.parts import Parts, lab
from pages.view import charts, inline
from pages.view.blocks import Block, Columns, Text, View, Working, caption, heading, warning
from pca_core import Dataset
from pca_core.arrays import Array
from pca_core.beyond.sample import SMALL, sample
from pca_core.images.colours import eigenface_limit
from pca_core.images.resize import size_within

WORKING = Working("Working. Experiments take turns, one at a time…")
GLYPHS = "●■◆▲✚"
Side = tuple[str, str, Iterable[Block]]  # a method's name, its measured number, and what it shows


def sides(*methods: Side) -> Columns:
    return Columns(
        [
            [heading(f"{name}: :primary[{number}]" if number else name), *blocks]
            for name, number, blocks in methods
        ]
    )


def judged(value: float, than: float, lower: str, same: str, higher: str, margin: float) -> str:
    """Return the words that describe how `value` compares with `than`.

    A difference counts only if it is at least a tenth, and at least `margin`, so that it is
    visible.
    """
    if abs(value - than) <= max(0.1 * max(value, than), margin):
        return same
    return lower if value < than else higher


def unconverged(method: str, converged: bool) -> View:
    if not converged:
        yield warning(f"{method} did not converge, so what you see is only where it stopped.")


def about_sample(dataset: Dataset) -> Text:
    images = sample(dataset).images
    h, w = size_within(images.shape[1:], SMALL)
    return caption(f"On {len(images)} of the set’s images, at {h} × {w} pixels.")


def pictures(images: Array, captions: Sequence[str], look: str = "") -> str:
    cells = [inline.levels(i, c or "An example") for i, c in zip(images, captions, strict=True)]
    return inline.row(list(map(inline.captioned, cells, captions)), f"figures {look}")


def signed(images: Array, limit: float, captions: Sequence[str], look: str = "") -> str:
    pictures = [
        inline.with_sign(i, limit, c or "An example") for i, c in zip(images, captions, strict=True)
    ]
    return inline.row(list(map(inline.captioned, pictures, captions)), f"figures {look}")


def labelled(name: str, row: str) -> str:
    return f'<div class="labelled"><b>{name}</b>{row}</div>'


def eigenface_row(name: str, eigenfaces: Array) -> str:
    limit = eigenface_limit(eigenfaces)
    cells = [inline.with_sign(e, limit, f"{name}, number {i}") for i, e in enumerate(eigenfaces, 1)]
    return labelled(name, inline.row([inline.captioned(cell, "") for cell in cells], "figures"))


def eigenface_key(eigenfaces: Array) -> str:
    return inline.colour_bar(
        eigenface_limit(eigenfaces), "Red is positive, blue negative.", eigenfaces.ndim == 4
    )


def scatter(
    name: str,
    label: str,
    points: Array,
    *,
    titles: Sequence[str] = (),
    aspect: float = 1.6,
    reach: float | None = None,
    size: float = 1,
    dataset: Dataset | None = None,
    **extras: object,
) -> Parts:
    """Return a scatter plot with equal scales.

    `extras` can be `groups`, a `line`, `marks`, and `faces` of the set.
    """
    low, high = points.min(axis=0), points.max(axis=0)
    centre = np.zeros(2) if reach else (low + high) / 2
    half = np.array([aspect, 1]) * (reach or 0.55 * max((high - low) / [aspect, 1]))
    x, y = np.column_stack([centre - half, centre + half]).tolist()
    shape = {"x": x, "y": y, "titles": titles, "size": size, "colours": charts.COLOURS}
    shape["glyphs"] = GLYPHS
    return lab(
        name, ["beyond/plot"], dataset, label=label, points=pairs(*points.T), **shape, **extras
    )


def curves(
    name: str,
    lines: Mapping[str, list[list[float]]],
    titles: Sequence[str],
    *,
    aspect: float = 2,
    size: float = 0.8,
    **extras: object,
) -> Parts:
    """Each line is a list of `pairs`. The axes start at zero, or lower if they must."""
    values = np.vstack([[0, 0], *lines.values()])
    x, y = (np.column_stack([values.min(axis=0), values.max(axis=0)]) * [[1], [1.08]]).tolist()
    shape = {"x": x, "y": y, "aspect": aspect, "titles": titles or None, "size": size}
    label = " against ".join(reversed(titles)) or name
    return lab(name, ["beyond/plot"], None, label=label, curves=lines, **shape, **extras)


def pairs(xs: Sequence[float] | Array, ys: Sequence[float] | Array) -> list[list[float]]:
    columns = (short(np.asarray(values), 5) for values in (xs, ys))
    return [list(pair) for pair in zip(*columns, strict=True)]
