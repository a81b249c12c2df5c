"""List the layouts that a right array may have. A student may have used any of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from pca_core.arrays import Array, Floats
from pca_core.diagnosis.problem import Problem
from pca_core.errors import InputError

ROUNDING = 1e-6  # an imaginary part below this share of the largest value is none
COMPLEX = "a complex type with no imaginary part"
BY_COLUMNS = "pixels column by column"


@dataclass(frozen=True, eq=False)
class Given:
    """This is one of the student's arrays, as real numbers."""

    name: str
    values: Floats
    conventions: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Arrangement:
    """An arrangement reads an array as one picture per row."""

    flat: Floats
    order: Array | None  # that brings the pixels into the images' order
    conventions: tuple[str, ...]

    def some(self, chosen: slice | Array) -> Floats:
        return self.flat[chosen] if self.order is None else self.flat[chosen][:, self.order]

    @cached_property
    def rows(self) -> Floats:
        return self.some(slice(None))


def as_given(name: str, array: ArrayLike) -> Given:
    """Return the array as real numbers. NaN is let through, because it is a finding."""
    try:
        values = np.asarray(array)
    except ValueError as error:
        raise InputError(f"The parts of {name} differ in size. Give one array.") from error
    if values.dtype.kind not in "buifc" or not values.size:
        raise InputError(f"{name} holds no numbers. Give an array of numbers, or leave it out.")
    seen = {
        "np.matrix": isinstance(array, np.matrix),
        "float32": values.dtype in (np.float32, np.complex64),
        COMPLEX: values.dtype.kind == "c",
    }
    if values.dtype.kind == "c":
        # What is truly complex has no real value to be judged by.
        largest = np.abs(values[np.isfinite(values)]).max(initial=0)
        values = np.where(np.abs(values.imag) > ROUNDING * largest, np.nan, values.real)
    conventions = tuple(phrase for phrase, is_seen in seen.items() if is_seen)
    return Given(name, values.astype(float, copy=False), conventions)


def arrangements(given: Given, problem: Problem) -> list[Arrangement]:
    """Return every way in which it is pictures of the problem's size. There may be none."""
    values = given.values
    found = []
    stacks = (
        [
            (values, f"{given.name} as rows"),
            (np.moveaxis(values, -1, 0), f"{given.name} as columns"),
        ]
        if values.ndim > 1
        else []
    )
    if values.size == problem.d:
        stacks = [(values.squeeze()[None], "")]
    for stack, words in stacks:
        if math.prod(stack.shape[1:]) != problem.d:
            continue
        layout = f"{given.name} shaped as pictures" if stack.ndim > 2 else words
        flat = stack.reshape(len(stack), -1)
        for order in _pixel_orders(stack.shape[1:], problem):
            phrases = (layout, "" if order is None else BY_COLUMNS)
            found.append(Arrangement(flat, order, tuple(filter(None, phrases))))
    return found


def _pixel_orders(own: tuple[int, ...], problem: Problem) -> Iterator[Array | None]:
    yield None
    shapes = {own} if len(own) > 1 else set()
    if shape := problem.shape:
        turned = (shape[1], shape[0], *shape[2:])
        shapes |= {shape[::-1], turned} | ({shape} if problem.was_flat else set())
    places = np.arange(problem.d)
    for each in sorted(shapes):
        yield places.reshape(each).T.ravel()
        if len(each) == 3:  # with a pixel's channels kept together
            yield places.reshape(each).swapaxes(0, 1).ravel()


def wrong_shape(given: Given, expected: str) -> InputError:
    return InputError(f"{given.name} has shape {given.values.shape}. Expected {expected}.")


def is_near(values: Floats, expected: Floats, share: float) -> bool:
    """Return whether values are within a share of the expected ones' size. NaN never is."""
    return bool(np.linalg.norm(values - expected) <= share * np.linalg.norm(expected))
