"""Say how much of each weight a label explains, as bars and in a sentence."""

from dataclasses import dataclass

from pages.browser import naming
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.groups import share_between_groups, share_by_chance
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights

WEIGHTS = 20
TEXTBOOK_COUNT = 3  # of the first eigenfaces, which are said to carry the light
CLEARLY_MORE = 0.1  # than chance


@dataclass(frozen=True, eq=False)
class LabelShares:
    shares: Floats  # of each of the first weights' variance
    chance: float


@shared.remember
def shares_of(dataset: Dataset) -> dict[str, LabelShares]:
    """Measure each label that makes groups. One value for all, or one for each, says nothing."""
    dataset = dataset.whole
    originals = dataset.originals
    weights = all_weights(dataset)[originals, :WEIGHTS]
    labels = {name: values[originals] for name, values in dataset.labels.items()}
    return {
        name: LabelShares(share_between_groups(weights, values), chance)
        for name, values in labels.items()
        if len(originals) > 2 and 0 < (chance := share_by_chance(values)) < 1
    }


def rows(dataset: Dataset) -> list[dict[str, object]]:
    return [
        {
            "name": name,
            "title": naming.label_title(dataset, name),
            "shares": each.shares.round(4).tolist(),
            "chance": round(each.chance, 4),
        }
        for name, each in shares_of(dataset).items()
    ]


def sentence(dataset: Dataset) -> str:
    """Say what is true of this set, in plain text."""
    if not (found := shares_of(dataset)):
        return (
            "This set has no labels that form groups, so the weights cannot be compared with any "
            "label."
        )
    if {"subject", "lighting"} <= found.keys():
        return _light_against_person(found["lighting"].shares, found["subject"].shares)
    name = max(found, key=lambda name: found[name].shares.max() - found[name].chance)
    shares, chance = found[name].shares, found[name].chance
    if shares.max() < chance + CLEARLY_MORE:
        return f"No label explains much more of these weights than chance, {_percent(chance)}."
    return (
        f"The label “{name}” explains {_percent(shares.max())} of weight {shares.argmax() + 1}, "
        f"which is its largest share. Chance would give {_percent(chance)}."
    )


def _light_against_person(light: Floats, person: Floats) -> str:
    if not (person > light).any():
        return "Lighting explains more than the person in every one of these weights."
    run = int((person > light).argmax())  # of weights at the start in which the light leads
    if not run:
        return (
            "Textbooks say that the first eigenfaces carry the light, but here the person explains "
            f"{_percent(person[0])} of weight 1, and lighting only {_percent(light[0])}."
        )
    leading = {1: "weight 1", 2: "weights 1 and 2"}.get(run, f"weights 1 to {run}")
    start = "As textbooks say, lighting" if run >= TEXTBOOK_COUNT else "Lighting"
    only = "" if run >= TEXTBOOK_COUNT else " only, though textbooks say the first three"
    return (
        f"{start} explains more than the person in {leading}{only}. The person first leads in "
        f"weight {run + 1}, with {_percent(person[run])}."
    )


def _percent(share: float) -> str:
    return f"{100 * share:.0f}\u00a0%" if share > 0.005 else "under 1\u00a0%"
