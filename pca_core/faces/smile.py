"""A smile is a direction in face space: the mean step from a neutral photo to a smiling one."""

from dataclasses import dataclass

from pca_core.arrays import Floats
from pca_core.images.dataset import Dataset
from pca_core.runtime.fits import cached_model


@dataclass(frozen=True, eq=False)
class Smile:
    weights: Floats  # (rank,), to be added to any face's
    pairs: int


def smile(dataset: Dataset) -> Smile | None:
    """Return the mean change from neutral to smiling.

    Only people with both expressions count, so that identity cancels out.
    """
    if not {"subject", "expression"} <= dataset.labels.keys():
        return None
    originals = dataset.originals
    model = cached_model(dataset)
    who, look = (dataset.labels[name][originals] for name in ("subject", "expression"))
    neutral, smiling = (
        dict(zip(who[chosen].tolist(), originals[chosen], strict=True))
        for chosen in (look.astype(str) == name for name in ("neutral", "smiling"))
    )
    if not (both := [person for person in neutral if person in smiling]):
        return None
    before, after = (dataset.images[[each[p] for p in both]].mean(0) for each in (neutral, smiling))
    return Smile(model.project(after) - model.project(before), len(both))
