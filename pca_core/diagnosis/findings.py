"""What the judging of one array comes to."""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Floats
from pca_core.diagnosis.mistakes import UNEXPLAINED


@dataclass(frozen=True)
class Finding:
    mistake: str  # a key of MISTAKES, or UNEXPLAINED
    fact: str  # that was measured


@dataclass(frozen=True, eq=False)
class Judgement:
    findings: tuple[Finding, ...] = ()  # none if it is right
    conventions: tuple[str, ...] = ()
    rows: Floats | None = None  # of eigenfaces: the student's, laid out as ours


def found(mistake: str | None, fact: str) -> Judgement:
    return Judgement((Finding(mistake or UNEXPLAINED, fact),))


def about_nan(name: str, values: Floats) -> str:
    """A fact, or nothing if all are finite."""
    if not (count := np.count_nonzero(~np.isfinite(values))):
        return ""
    return (
        f"{count:,} of the {values.size:,} values in your {name} are NaN, infinite or complex. "
        "Look for a division by zero, or the root of a negative number."
    )
