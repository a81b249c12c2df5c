"""Make the files from which `js/map/` draws a set's images as points."""

from dataclasses import dataclass

import numpy as np

from pages.browser import naming
from pages.browser.encoding import short
from pages.server.files_of_sets import set_file
from pca_core import Dataset
from pca_core.arrays import Array
from pca_core.faces.smile import smile
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights, cached_model

KINDS = ("points.json", "columns.json")
MOST_POINTS = 2500
COLUMNS_PER_FILE = 10


@dataclass(frozen=True, eq=False)
class Points:
    drawn: Array  # the indices of the images that get a point, in order
    note: str


@shared.remember
def points_of(dataset: Dataset) -> Points:
    """Choose all of a small set, or else each group's first images, which share files."""
    count = len(dataset.originals)
    people = naming.people(dataset)
    each = count if count <= MOST_POINTS else max(1, MOST_POINTS // len(people))
    drawn = np.sort(np.concatenate([group.members[:each] for group in people]))
    label = naming.main_label(dataset)
    which = f"the first {each:,} of each {label}" if label else "the first ones"
    note = f"A sample of {len(drawn):,} of the {count:,} is drawn: {which}."
    copies = "Derived copies are not drawn." if dataset.traits.origins else ""
    return Points(drawn, note if len(drawn) < count else copies)


@shared.remember
def upright_axis(dataset: Dataset) -> int:
    """Choose the eigenface to plot against the first: the second, or that of a smile."""
    found = smile(dataset)
    return int(np.abs(found.weights[1:]).argmax()) + 2 if found else 2


@set_file("points.json")
def _points(dataset: Dataset, _: int) -> object:
    return {"faces": points_of(dataset).drawn.tolist(), "columnsPerFile": COLUMNS_PER_FILE}


@set_file("columns.json", lambda dataset: cached_model(dataset).rank / COLUMNS_PER_FILE)
def _columns(dataset: Dataset, index: int) -> object:
    """Give every point's weight, for each of some eigenfaces."""
    start = index * COLUMNS_PER_FILE
    columns = all_weights(dataset)[points_of(dataset).drawn, start : start + COLUMNS_PER_FILE].T
    return [short(column, 4) for column in columns]
