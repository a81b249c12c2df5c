"""A `Problem` holds the images that a student worked on, and the right answer for them."""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, pca
from pca_core.arrays import Array, Floats
from pca_core.diagnosis.method import Attempt, Procedure
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.errors import InputError
from pca_core.importing.propose.size_and_order import axis_of_images

LARGEST_OTHER_ROUTE = 2000  # the side of the larger matrix, up to which a student may have used it
FEWEST_LEVELS = 20  # between the mean's darkest and lightest pixel, for rounding to be harmless
ROUNDED = "the mean in whole grey levels"
OVERSAMPLING = 10  # of scikit-learn's randomized solver


class Problem:
    def __init__(
        self, rows: Array, shape: tuple[int, ...] | None, *, was_flat: bool, by_columns: bool
    ) -> None:
        """Take the images as rows. `shape` is that of one picture, if it is known."""
        model = pca.fit(rows[:, None])
        self.n, self.d = rows.shape
        self.shape = shape
        self.was_flat = was_flat
        self.by_columns = by_columns  # whether the images followed each other along the last axis
        self.rank = model.rank
        self.mean: Floats = model.mean.ravel()
        self.V: Floats = model.rows(model.eigenfaces)  # (rank, d)
        self.eigenvalues: Floats = model.variances * (self.n - 1)  # of A^T A
        self.rounding = ""  # the convention, if V and the eigenvalues come from a rounded mean
        self._rows = rows

    def with_rows(self, rows: Array) -> "Problem":
        return Problem(rows, self.shape, was_flat=self.was_flat, by_columns=self.by_columns)

    @cached_property
    def rounded_means(self) -> list[Floats]:
        """Return the mean in whole grey levels, cut and rounded, if these are grey levels."""
        are_levels = max(self.units) == 1 and np.ptp(self.mean) > FEWEST_LEVELS
        return [np.floor(self.mean), np.rint(self.mean)] if are_levels else []

    @cached_property
    def with_rounded_means(self) -> list["Problem"]:
        """Return the problem again, with the slightly other eigenfaces that those means give."""
        problems = []
        for mean in self.rounded_means:
            run = Attempt(Procedure(mean=partial(_given, mean)), self.X, self.n <= self.d)
            other = copy.copy(self)
            for name in ("W", "U"):
                vars(other).pop(name, None)
            other.V = run.eigenfaces(self.rank)
            other.eigenvalues = run.variances[: self.rank] * (self.n - 1)
            other.rounding = ROUNDED
            problems.append(other)
        return problems

    @cached_property
    def X(self) -> Floats:
        return self._rows.astype(float)

    @cached_property
    def A(self) -> Floats:
        return self._rows - self.mean

    @cached_property
    def W(self) -> Floats:
        """Return the weights, (n, rank)."""
        return self.A @ self.V.T

    @cached_property
    def U(self) -> Floats:
        """Return the Gram matrix's eigenvectors, as columns, (n, rank)."""
        return self.W / np.sqrt(self.eigenvalues)

    @cached_property
    def units(self) -> dict[float, str]:
        """Return what a student may have multiplied the pixels by, with that habit in words."""
        if np.abs(self._rows[:50]).max() <= 1:
            return {1: "", 255: "pixels from 0 to 255"}
        return {1: "", 1 / 255: "pixels from 0 to 1"}

    def leading(self, k: int) -> Floats:
        """Return the first k eigenvalues, with zeros beyond the rank."""
        return np.pad(self.eigenvalues, (0, max(0, k - self.rank)))[:k]

    def leeway(self, k: int) -> Floats:
        """Return how inexact each of k vectors may be from an iterative solver, from 0 to 1.

        Such a solver loses what is hardly larger than the eigenvalues that it leaves out. Its
        first vectors are exact, which tells it from a fit to other images.
        """
        left_out = self.leading(k + OVERSAMPLING)[-1]
        return np.square(left_out / np.maximum(self.leading(k), 1e-300))

    def reproduced(
        self, names: Sequence[str], gives: Callable[[Attempt], bool], unit: float = 1
    ) -> str | None:
        """Return the first of these mistakes that, made on purpose, `gives` the student's array."""
        if self.rounding:
            return None  # they were tried on the problem itself
        return next((name for name, run in self._runs(names, unit) if gives(run)), None)

    def _runs(self, names: Sequence[str], unit: float) -> Iterator[tuple[str, Attempt]]:
        X = self.X * unit if unit != 1 else self.X
        levels = np.rint(self.X * max(self.units)) if max(self.units) > 1 else self.X
        usual = self.n <= self.d
        routes = [usual, not usual] if max(self.n, self.d) <= LARGEST_OTHER_ROUTE else [usual]
        for by_gram in routes:
            for name in names:
                for way in MISTAKES[name].ways:
                    if by_gram == usual or way.depends_on_route:
                        yield name, Attempt(way, levels if name == "uint8-overflow" else X, by_gram)


def _given(mean: Floats, _X: Floats) -> Floats:
    return mean


def problems_in(images: ArrayLike, shape: ArrayLike | None) -> Iterator[Problem]:
    """Yield one problem, or two if it is open along which axis the images follow each other."""
    values = checks.as_numbers(images, "images")
    size = None if shape is None else _as_shape(shape)
    if values.ndim != 2:
        for stack in _stacks(values, size):
            is_moved = stack.strides != values.strides
            yield Problem(
                stack.reshape(len(stack), -1), stack.shape[1:], was_flat=False, by_columns=is_moved
            )
        return

    axes = [0, 1]
    if size:
        fitting = [
            (a, s) for s in (size, (*size, 3)) for a in axes if values.shape[1 - a] == math.prod(s)
        ]
        if not fitting:
            raise InputError(
                f"shape is {size}, but the images have shape {values.shape}. "
                f"Give {math.prod(size):,} values for each image, as a row or a column."
            )
        size = fitting[0][1]
        axes = [axis for axis, each in fitting if each == size]
    if len(axes) > 1 and (axis := axis_of_images(values)) is not None:
        axes = [axis]
    elif len(axes) > 1 and len(values) < values.shape[1]:
        axes = [0]  # both habit and the usual few images of many pixels say so
    for axis in axes:
        yield Problem(
            np.ascontiguousarray(values.T if axis else values),
            size,
            was_flat=True,
            by_columns=bool(axis),
        )


def _stacks(values: Array, size: tuple[int, ...] | None) -> list[Array]:
    """Return the stack as given, and also from MATLAB's (h, w, n) if that shows pictures."""
    stacks = [checks.as_training_images(values)]
    if values.ndim == 3 and (size or axis_of_images(values) == 2):
        stacks.append(np.moveaxis(values, 2, 0))
    if size and not (stacks := [s for s in stacks if s.shape[1 : 1 + len(size)] == size][:1]):
        raise InputError(f"shape is {size}, but each image has shape {values.shape[1:]}.")
    return stacks


def _as_shape(shape: ArrayLike) -> tuple[int, ...]:
    sides = checks.as_numbers(shape, "sides of the shape").ravel()
    if len(sides) == 3 and sides[2] == 3:
        return (*checks.as_size(sides[:2], "shape"), 3)
    return checks.as_size(shape, "shape")
