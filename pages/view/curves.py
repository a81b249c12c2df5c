"""Compute the errors, in grey levels, that `browser/js/k-curves.js` draws against k."""

from pages.browser.encoding import short
from pca_core import Dataset, measures
from pca_core.arrays import Floats
from pca_core.lesson.held_out import held_out
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

ROUNDING = 1e-6  # grey levels, which a logarithmic axis would blow up


@shared.remember
def of_the_set(dataset: Dataset) -> dict[str, list[float]]:
    return {"typical": _sent(measures.typical_error(cached_model(dataset), len(dataset.images)))}


@shared.remember
def of_training_and_test(dataset: Dataset) -> dict[str, list[float]]:
    """Raises an InputError if the set is too small to leave some of it out."""
    split = held_out(dataset)
    return {"training": _sent(split.seen_error), "test": _sent(split.unseen_error)}


def _sent(errors: Floats) -> list[float]:
    return short(errors * (errors > ROUNDING), 5)
