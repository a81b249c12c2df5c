"""List the ways to colour a set's points in the scatter, for `js/map-state.js`."""

import numpy as np

from pages.browser import naming
from pages.browser.encoding import short
from pages.browser.map_files import points_of
from pages.server.files_of_sets import set_file
from pca_core import Dataset, measures
from pca_core.arrays import Array

BRIGHTNESS = "brightness"


def can_measure_light(dataset: Dataset) -> bool:
    """Tell whether measured brightness is offered, in the place of lighting labels."""
    has_none = not {"lighting", BRIGHTNESS} & dataset.labels.keys()
    return has_none and (dataset.traits.noun == "face" or not dataset.labels)


@set_file("colourings.json")
def colourings(dataset: Dataset, _: int) -> list[dict[str, object]]:
    drawn = points_of(dataset).drawn
    found = [_by_label(dataset, label, drawn) for label in dataset.labels]
    if can_measure_light(dataset):
        amounts = _amounts(measures.side_brightness(dataset.images[drawn]))
        found.append({"name": BRIGHTNESS, "title": "Left-right brightness", "amounts": amounts})
    return found


def _by_label(dataset: Dataset, label: str, drawn: Array) -> dict[str, object]:
    groups = naming.groups(dataset, label)
    group_of = np.empty(len(dataset.images), int)
    for number, group in enumerate(groups):
        group_of[group.members] = number
    return {
        "name": label,
        "title": naming.label_title(dataset, label),
        "isMain": label == naming.main_label(dataset),
        "groups": [group.name for group in groups],
        "groupOf": group_of[drawn].tolist(),
        "amounts": _amounts(dataset.labels[label][drawn]) if _is_amount(dataset, label) else None,
    }


def _is_amount(dataset: Dataset, label: str) -> bool:
    """Tell whether a label's values lie on a scale, as an angle's do."""
    values = dataset.labels[label]
    signed = values.dtype.kind == "i" and values.min() < 0
    return label != naming.main_label(dataset) and bool(signed or values.dtype.kind == "f")


def _amounts(values: Array) -> list[float | None]:
    known = np.isfinite(values)
    rounded = short(np.where(known, values, 0), 4)
    return [value if is_known else None for value, is_known in zip(rounded, known, strict=True)]
