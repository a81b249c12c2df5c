"""These classes hold the result of judging one array."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Floats
from pca_core.diagnosis.mistakes import UNEXPLAINED

TRAINING = "the training set"
TEST = "the test set"
SOME = "some of the images"


@dataclass(frozen=True)
class Finding:
    mistake: str  # a key of MISTAKES, or UNEXPLAINED
    fact: str  # that was measured


@dataclass(frozen=True, eq=False)
class Judgement:
    findings: tuple[Finding, ...] = ()  # none if it is right
    conventions: tuple[str, ...] = ()
    rows: Floats | None = None  # of eigenfaces: the student's, laid out as ours
    k: int | None = None  # the number of eigenfaces that a right array has or uses
    faces: str = TRAINING  # that weights and reconstructions belong to
    remark: str = ""  # on a right array

    @property
    def is_unexplained(self) -> bool:
        return any(finding.mistake == UNEXPLAINED for finding in self.findings)


def found(mistake: str | None, fact: str) -> Judgement:
    return Judgement((Finding(mistake or UNEXPLAINED, fact),))


def about_nan(name: str, values: Floats) -> str:
    """Return a fact about values that are not finite, or nothing if all are."""
    if not (count := np.count_nonzero(~np.isfinite(values))):
        return ""
    return (
        f"{count:,} of the {values.size:,} values in your {name} are NaN, infinite or complex. "
        "Look for a division by zero, or the root of a negative number."
    )


def first_that_explains(
    first: Judgement | None, second: Callable[[], Judgement | None]
) -> Judgement | None:
    """Return the first judgement that explains an array, or else the first that there is.

    The second is slower, so it is made only if it is needed.
    """
    if first and not first.is_unexplained:
        return first
    other = second()
    return other if other and not other.is_unexplained else first or other
