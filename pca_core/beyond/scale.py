"""PCA depends on units: the measurement with the largest numbers takes the first axis."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Floats
from pca_core.lesson.clouds import cloud

# Made up: height and arm span in metres.
PEOPLE = cloud(120, (0.018, 0.002), degrees=47, seed=3) + np.array([1.70, 1.72])


@dataclass(frozen=True, eq=False)
class Axis:
    points: Floats  # (n, 2)
    direction: Floats  # (2,)
    degrees: float  # from the first measurement's own axis


def first_axis(per_metre: float, standardise: bool) -> Axis:
    """Return the first principal axis, with height in a unit of which a metre has `per_metre`."""
    points = PEOPLE * [per_metre, 1]
    if standardise:
        points = (points - points.mean(axis=0)) / points.std(axis=0, ddof=1)
    direction = pca.fit(points[:, None]).eigenfaces[0, 0]
    return Axis(points, direction, float(np.degrees(np.arctan2(direction[1], direction[0]))))
