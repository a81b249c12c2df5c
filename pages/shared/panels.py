"""What experiments are made of: controls, two sides, pictures, plots and a finding."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.browser import host
from pages.shared import charts, inline, url_state
from pca_core import Dataset
from pca_core.arrays import Array
from pca_core.beyond.sample import on_sample, sample
from pca_core.images.resize import size_within

Result = TypeVar("Result")


@contextmanager
def controls(*names: str) -> Iterator[None]:
    """A row of controls that ends in a button to reset them."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="controls"):
        yield
        url_state.reset_button(*names)


@contextmanager
def working() -> Iterator[None]:
    with st.spinner("Working. Experiments take turns, one at a time…", show_time=True):
        yield


def run(experiment: Callable[..., Result], dataset: Dataset, *settings: Hashable) -> Result:
    with working():
        return on_sample(experiment, dataset, *settings)


def sides(*headings: tuple[str, str]) -> list[DeltaGenerator]:
    """A column for each method, under its name and its measured number."""
    columns = st.columns(len(headings), gap="medium")
    for column, (name, number) in zip(columns, headings, strict=True):
        column.subheader(f"{name}: :primary[{number}]" if number else name, anchor=False)
    return columns


def finding(text: str) -> None:
    st.container(key=f"finding-{hash(text):x}").markdown(text)


def is_lower(value: float, than: float) -> bool:
    """By enough to be called so."""
    return value < 0.9 * than


def unconverged(method: str, converged: bool) -> None:
    if not converged:
        st.warning(f"{method} did not converge, so what you see is only where it stopped.")


def about_sample(dataset: Dataset, pixels: int) -> None:
    images = sample(dataset).images
    h, w = size_within(images.shape[1:], pixels)
    st.caption(f"On {len(images)} of the set’s images, at {h} × {w} pixels.")


def greys(images: Array, captions: Sequence[str], look: str = "") -> str:
    pictures = [inline.grey(i, c or "An example") for i, c in zip(images, captions, strict=True)]
    return inline.row(list(map(inline.captioned, pictures, captions)), f"figures {look}")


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
    return inline.colour_bar(eigenface_limit(eigenfaces), "Red is positive, blue negative.")


def eigenface_limit(eigenfaces: Array) -> float:
    return float(f"{3 / np.sqrt(eigenfaces[0].size):.2g}")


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
) -> None:
    """With equal scales. `extras` can be `groups`, a `line`, `marks`, and `faces` of the set."""
    low, high = points.min(axis=0), points.max(axis=0)
    centre = np.zeros(2) if reach else (low + high) / 2
    half = np.array([aspect, 1]) * (reach or 0.55 * max((high - low) / [aspect, 1]))
    x, y = np.column_stack([centre - half, centre + half]).tolist()
    shape = {"x": x, "y": y, "titles": titles, "size": size, "colours": charts.COLOURS}
    host.lab(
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
) -> None:
    """Each line is a list of `pairs`. The axes start at zero, or lower if they must."""
    values = np.vstack([[0, 0], *lines.values()])
    x, y = (np.column_stack([values.min(axis=0), values.max(axis=0)]) * [[1], [1.08]]).tolist()
    shape = {"x": x, "y": y, "aspect": aspect, "titles": titles or None, "size": size}
    label = " against ".join(reversed(titles)) or name
    host.lab(name, ["beyond/plot"], None, label=label, curves=lines, **shape, **extras)


def pairs(xs: Sequence[float] | Array, ys: Sequence[float] | Array) -> list[list[float]]:
    columns = (charts.short(np.asarray(values), 5) for values in (xs, ys))
    return [list(pair) for pair in zip(*columns, strict=True)]
