"""Update eigenfaces batch by batch, without the images that came before."""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Floats
from pca_core.beyond.sample import Sample
from pca_core.beyond.subspaces import largest_angle, rows, signed_like

SHOWN = 5
BATCH = 20


@dataclass(frozen=True, eq=False)
class Growth:
    seen: list[int]  # images, after each batch
    eigenfaces: list[Floats]  # the first few, after each batch
    angles: list[float]  # between their span and the full fit's
    full: Floats
    carried: int


def batch_ends(count: int, carried: int) -> list[int]:
    """Return where each batch ends. scikit-learn needs as many rows in the first as components."""
    return [*range(max(BATCH, carried), count, BATCH), count]


def grow(sample: Sample, carried: int) -> Growth:
    """Fit batch by batch, and carry `carried` components from each batch to the next."""
    from sklearn.decomposition import IncrementalPCA

    images = np.random.default_rng(0).permutation(sample.small())
    full = sample.fit(images).eigenfaces[:SHOWN].copy()
    X = rows(images)
    carried = min(carried, *X.shape)
    seen = batch_ends(len(X), carried)
    model = IncrementalPCA(carried)
    stages = []
    for batch in np.split(X, seen[:-1]):
        stages.append(signed_like(model.partial_fit(batch).components_[:SHOWN], full))
    return Growth(seen, stages, [largest_angle(stage, full) for stage in stages], full, carried)
