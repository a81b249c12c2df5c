"""Detect that a student took the rows of an eigensolver's result for its columns.

Making that mistake on purpose seldom gives a student's numbers, because each column's sign is the
solver's whim, and a row has an entry from every column. Its squares do not depend on them.
"""

import numpy as np

from pca_core.arrays import Array, Floats, at_unit_length
from pca_core.diagnosis.problem import Problem

TESTED = 24  # of the student's vectors, of which half must show it
ENTRIES = 16  # of a row: those of the largest eigenvalues, which every solver has in order
FEWEST_ENTRIES = 8
MISFIT = 2e-3


def come_from_rows(vectors: Floats, columns: Floats, is_known: Array | None = None) -> bool:
    """Tell whether `vectors`, (k, m), are rows of `columns`, (m, rank), or columns with rows moved.

    They may be scaled and shifted, and only some entries may be known: that is all that can be
    recovered of a Gram matrix's vector from the eigenface that was mixed by it.
    """
    vectors = np.nan_to_num(vectors[:TESTED], posinf=0, neginf=0)
    is_mix = is_known is not None
    is_known = np.ones(vectors.shape[1], bool) if is_known is None else is_known
    if is_known.sum() < FEWEST_ENTRIES:
        return False
    shows_it = _are_rows(vectors, columns, is_known) | _are_rows(
        vectors[:, ::-1], columns, is_known[::-1]
    )
    if vectors.shape[1] == len(columns):
        shows_it |= _have_rows_moved(vectors, columns, is_known, is_mix)
    return bool(2 * shows_it.sum() >= len(vectors))


def _are_rows(vectors: Floats, columns: Floats, is_known: Array) -> Array:
    """Tell which vectors are rows.

    If a v + b is a row but for signs, its squares are a quadratic in v.
    """
    places = np.flatnonzero(is_known[: columns.shape[1]])[:ENTRIES]
    found = np.zeros(len(vectors), bool)
    if len(places) < FEWEST_ENTRIES:
        return found
    squares = np.square(columns[:, places])
    squares = _standard(squares[squares.sum(axis=1) > 1e-12])
    for i, entries in enumerate(_standard(vectors[:, places])):
        quadratics = np.linalg.qr(np.c_[np.ones(len(places)), entries, np.square(entries)]).Q
        explained = np.square(squares @ quadratics).sum(axis=1)
        found[i] = entries.any() and explained.max(initial=0) > 1 - MISFIT**2
    return found


def _have_rows_moved(vectors: Floats, columns: Floats, is_known: Array, is_mix: bool) -> Array:
    """Each has the entries of an eigenvector, reversed or in some other order."""
    right = columns.T

    def match(own: Floats, others: Floats) -> Array:
        return np.abs(_standard(own) @ _standard(others).T).max(axis=1) > 1 - 1e-8

    is_moved = match(vectors[:, is_known], right[:, ::-1][:, is_known])
    # Pixels in any other order may be a picture that was turned, so only a mix of faces counts.
    if is_mix:
        sorted_right = np.sort(right[:TESTED])
        is_moved |= match(np.sort(vectors), sorted_right) | match(np.sort(-vectors), sorted_right)
    return is_moved & ~match(vectors[:, is_known], right[:, is_known])


def _standard(rows: Floats) -> Floats:
    return at_unit_length(rows - rows.mean(axis=1, keepdims=True))


def mixed_by_rows(mixes: Floats, problem: Problem) -> bool:
    """Tell whether `Directions.mixes` come from rows.

    An image's share is known unless it has a copy.
    """
    is_known = np.square(problem.U).sum(axis=1) > 1 - 1 / problem.n - 1e-6
    return come_from_rows(mixes, problem.U, is_known)
