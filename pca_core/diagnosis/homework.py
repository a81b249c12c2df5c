"""`Homework` holds what a student has handed in: arrays, the test set and who is who."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks
from pca_core.arrays import Array, Floats
from pca_core.diagnosis.conventions import Given, arrangements, as_given
from pca_core.diagnosis.findings import Judgement
from pca_core.diagnosis.problem import Problem
from pca_core.errors import InputError
from pca_core.importing.propose.grouping import as_text

ARRAYS = ("mean", "eigenfaces", "variances", "weights", "rebuilt", "predicted")
CENTRED = 1e-4  # a mean below this share of the images' spread is zero
IN_PLACE = "images that were centred in place"


@dataclass(frozen=True, eq=False)
class Homework:
    """These are the results to judge, as the student laid them out."""

    arrays: Mapping[str, Given]  # without `predicted`
    test_images: Array | None = None
    subjects: Array | None = None
    predicted: Array | None = None
    unreadable: Mapping[str, str] = field(default_factory=dict)  # arrays, with the reason

    @property
    def names(self) -> list[str]:
        """Return the results that were given, in the order in which they are computed."""
        given = {*self.arrays, *self.unreadable, *([] if self.predicted is None else ["predicted"])}
        return [name for name in ARRAYS if name in given]


@dataclass(frozen=True, eq=False)
class Context:
    """This is what an array is judged by, beside the problem."""

    test: Floats | None  # (m, d), in the images' units
    earlier: Mapping[str, Judgement]

    @property
    def eigenfaces(self) -> Judgement | None:
        return self.earlier.get("eigenfaces")


def homework_of(results: Mapping[str, ArrayLike | None]) -> Homework:
    """Return the homework in `diagnose`'s arguments. An array that holds no numbers is noted."""
    given = {name: array for name, array in results.items() if array is not None}
    if not given.keys() & set(ARRAYS):
        raise InputError(f"There is nothing to diagnose. Give any of {', '.join(ARRAYS)}.")
    arrays = {}
    unreadable = {}
    for name in given.keys() & set(ARRAYS) - {"predicted"}:
        try:
            arrays[name] = as_given(name, given[name])
        except InputError as error:
            unreadable[name] = str(error)
    names = {
        n: as_text(np.asarray(given[n]).ravel()) for n in ("subjects", "predicted") if n in given
    }
    test = (
        checks.as_numbers(given["test_images"], "test images") if "test_images" in given else None
    )
    return Homework(arrays, test, names.get("subjects"), names.get("predicted"), unreadable)


def rows_of_test_set(test_images: Array | None, problem: Problem) -> Floats | None:
    """Return the test images as rows, (m, d). They must be laid out like the images."""
    if test_images is None:
        return None
    options = [
        option
        for option in arrangements(as_given("test_images", test_images), problem)
        if option.order is None
    ]
    if not options:
        raise InputError(
            f"test_images has shape {test_images.shape}. Give them like the images, with "
            f"{problem.d:,} values each."
        )
    rows = options[-1 if problem.by_columns else 0].rows
    # The training set may have been scaled in place, or the test set.
    ratio = np.abs(rows).max() / np.abs(problem.X).max()
    unit = min(problem.units, key=lambda unit: abs(np.log(ratio / unit))) if ratio else 1
    return rows / unit


def is_centred(problem: Problem) -> bool:
    spread = np.sqrt(problem.eigenvalues.sum() / problem.n)
    return bool(np.linalg.norm(problem.mean) < CENTRED * spread)


def before_centring(homework: Homework, problem: Problem) -> tuple[Homework, Problem, bool]:
    """Add the mean back to images that were centred in place. The flag says if it is proven.

    Only the true mean turns them into whole grey levels again.
    """
    mean = homework.arrays.get("mean")
    if not mean or not is_centred(problem):
        return homework, problem, True
    means = [option.rows[0] for option in arrangements(mean, problem)]
    if not means or not np.isfinite(means[0]).all() or np.allclose(means[0], 0, atol=1e-4):
        return homework, problem, True

    def gives_levels(values: Floats) -> bool:
        first = problem.X[0] + values
        return any(np.allclose(unit * first, np.rint(unit * first), 0, 0.01) for unit in (1, 255))

    proven = next(filter(gives_levels, means), None)
    used = means[0] if proven is None else proven
    arrays = {**homework.arrays, "mean": replace(mean, conventions=(*mean.conventions, IN_PLACE))}
    test = rows_of_test_set(homework.test_images, problem)
    if test is not None and test.min() < 0:
        homework = replace(homework, test_images=test + used)
    return replace(homework, arrays=arrays), problem.with_rows(problem.X + used), proven is not None
