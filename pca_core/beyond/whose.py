"""Measure the reconstruction error of each group, on people outside the training set."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats, Pixels, to_pixels
from pca_core.beyond.subspaces import rows
from pca_core.datasets.twins import twins_in
from pca_core.errors import InputError
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink_pixels, size_within
from pca_core.runtime import worker
from pca_core.runtime.cache import shared

KS = (5, 10, 25, 50, 100)
FOLDS = 5
MOST_GROUPS = 6
MOST_EACH = 150
MOST_FITTED = 400
PIXELS = 76 * 64


@dataclass(frozen=True, eq=False)
class Groups:
    values: list[object]  # of the label, largest group first
    sizes: list[int]  # in units
    units: Array  # (n,): the person of each image, or else its photo. A unit is left out whole.
    of_people: bool
    others: int  # groups that are too small or too many to be shown


@dataclass(frozen=True, eq=False)
class GroupError:
    error: float  # root mean square
    interval: tuple[float, float]  # 95 %, by Student's t over the units
    pair: Pixels  # the group's first image, and its reconstruction


@dataclass(frozen=True, eq=False)
class Comparison:
    scores: dict[int, list[GroupError]]  # by k, and then by group
    images: int  # in the smallest basis of any fold
    rank: int  # of that basis


@shared.remember
def groups_of(dataset: Dataset, label: str) -> Groups:
    subjects = dataset.labels.get("subject", np.array([]))
    of_people = label != "subject" and len(np.unique(subjects)) >= 2 * FOLDS
    units = np.unique(subjects if of_people else twins_in(dataset), return_inverse=True)[1]
    values, places = np.unique(dataset.labels[label], return_inverse=True)
    sizes = np.bincount(np.unique(np.c_[places, units], axis=0)[:, 0])
    if values.dtype.kind == "f":
        sizes[np.isnan(values)] = 0  # blanks are no group
    shown = [i for i in np.argsort(-sizes, kind="stable")[:MOST_GROUPS] if sizes[i] >= FOLDS]
    sizes = np.minimum(sizes[shown], MOST_EACH)
    return Groups(
        values[shown].tolist(), sizes.tolist(), units, of_people, len(values) - len(shown)
    )


@shared.remember
def compare(dataset: Dataset, label: str, only: int | None) -> tuple[Comparison, Comparison | None]:
    """Compare a basis from one group with an even mix of as many images.

    With None, use all groups.
    """
    found = groups_of(dataset, label)
    values = dataset.labels[label]
    groups = np.full(len(values), -1)
    for place, value in enumerate(found.values):
        members = dataset.originals[values[dataset.originals] == value]
        # One image of every unit comes first, so that a large set loses no person.
        members = members[np.argsort(_place_among_equals(found.units[members]), kind="stable")]
        groups[np.isin(dataset.origins, members[:MOST_EACH])] = place
    used = dataset.subset(groups >= 0)
    images = shrink_pixels(used.images, size_within(used.images.shape[1:], PIXELS))
    return worker.run(
        _compare, images, used.origins, groups[groups >= 0], found.units[groups >= 0], only
    )


def _compare(
    images: Pixels, origins: Array, groups: Array, units: Array, only: int | None
) -> tuple[Comparison, Comparison | None]:
    is_original = origins == np.arange(len(images))
    # Dealt out group by group, so that every fold has some of each.
    in_turn = list(dict.fromkeys(units[np.lexsort((units, groups))].tolist()))
    folds = np.argsort(in_turn)[np.unique(units, return_inverse=True)[1]] % FOLDS

    def basis(fold: int, mixed: bool) -> Pixels:
        allowed = np.flatnonzero(is_original & (folds != fold))
        allowed = allowed[np.argsort(units[allowed], kind="stable")]
        own = allowed if only is None else allowed[groups[allowed] == only]
        evenly = allowed[np.argsort(_place_among_equals(groups[allowed]), kind="stable")]
        chosen = (evenly[: len(own)] if mixed else own)[:MOST_FITTED]
        return images[np.isin(origins, chosen)][:MOST_FITTED]

    def outcome(mixed: bool) -> Comparison:
        rebuilt = np.zeros((len(KS), *images[is_original].shape), np.float32)
        sizes = []
        tested = images[is_original]
        for fold in range(FOLDS):
            try:
                model = pca.fit(fitted := basis(fold, mixed))
            except InputError as error:
                raise InputError("This group has too few different images for a basis.") from error
            weights = model.project(tested[left_out := folds[is_original] == fold])
            rebuilt[:, left_out] = [model.reconstruct(weights[:, :k]) for k in KS]
            sizes.append((model.rank, len(fitted)))
        whose = units[is_original]
        members = groups[is_original] == np.unique(groups)[:, None]
        scores = {
            k: [_score(tested[these], at_k[these], whose[these]) for these in members]
            for k, at_k in zip(KS, rebuilt, strict=True)
        }
        return Comparison(scores, *min(sizes)[::-1])

    return outcome(mixed=only is None), None if only is None else outcome(mixed=True)


def _score(images: Pixels, rebuilt: Floats, units: Array) -> GroupError:
    from scipy.stats import t

    squares = np.square(rows(images - rebuilt)).mean(axis=1)
    each = np.array([squares[units == unit].mean() for unit in np.unique(units)], float)
    reach = t.ppf(0.975, len(each) - 1) * each.std(ddof=1) / np.sqrt(len(each))
    error, low, high = np.sqrt(np.maximum(each.mean() + np.array([0, -reach, reach]), 0)).tolist()
    return GroupError(error, (low, high), to_pixels(np.array([images[0], rebuilt[0]])))


def _place_among_equals(values: Array) -> Array:
    """Return 0 for the first of each value, 1 for the second, and so on."""
    order = np.argsort(values, kind="stable")
    places = np.empty(len(values), int)
    places[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return places
