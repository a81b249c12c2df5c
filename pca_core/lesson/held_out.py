"""Fit again without some people, to measure the reconstruction error on that test set."""

from dataclasses import dataclass

import numpy as np

from pca_core import measures
from pca_core.arrays import Array, Floats, batches
from pca_core.datasets.twins import twins_in
from pca_core.errors import InputError
from pca_core.images.dataset import Dataset
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

SHARE_LEFT_OUT = 0.2


@dataclass(frozen=True)
class HeldOut:
    left_out: Array  # (n,), true for each image that the second fit did not see
    people: int  # how many people those are; 0 if images were drawn at random
    seen_error: Floats  # grey levels, for k = 0..rank of the second fit
    unseen_error: Floats


@shared.remember
def held_out(dataset: Dataset) -> HeldOut:
    """Leave out a fifth of the people, or of the images if there are not two people.

    A photo and its copies are all in the training set, or all in the test set.
    """
    twins = twins_in(dataset)
    subjects = dataset.labels.get("subject", np.array([]))
    by_person = len(np.unique(subjects)) > 1
    # A photo that is filed under two names goes with the first of them.
    units = subjects[twins] if by_person else twins
    shuffled = np.random.default_rng(0).permutation(np.unique(units))
    chosen = shuffled[: max(1, round(SHARE_LEFT_OUT * len(shuffled)))]
    left_out = np.isin(units, chosen)

    seen = dataset.subset(~left_out)
    unseen = dataset.images[left_out]
    try:
        model = cached_model(seen)
    except InputError as error:
        raise InputError(f"Too little is left for a second fit. {error}") from error
    errors = [measures.error_curve(model, batch).sum(axis=0) for batch in batches(unseen)]
    return HeldOut(
        left_out=left_out,
        people=len(chosen) if by_person else 0,
        seen_error=measures.typical_error(model, len(seen.images)),
        unseen_error=measures.per_pixel(np.sum(errors, axis=0), unseen.size),
    )
