"""The Scatter view of Explore is a map of face space, which `js/map-*.js` draw."""

import re
from collections.abc import Callable

from pages.browser import map_files, naming
from pages.browser.naming import worded
from pages.browser.parts import Parts
from pages.explore.payloads import BRIGHTNESS, can_measure_light
from pages.view import label_shares
from pages.view.blocks import Box, View, caption, info
from pages.view.choices import Choices, has_private_labels
from pca_core import Dataset
from pca_core.runtime.fits import cached_model

PARTS = [f"explore/{name}" for name in ("map-controls", "map-panels", "map-face", "map-axes")]
FILES = (*map_files.KINDS, "colourings.json")
RELIT = "orl-relit"
NUMBER = r"-?\d{1,9}(\.\d{1,9})?"
ZOOM = rf"\d{{1,2}}(\.\d{{1,2}})?_{NUMBER}_{NUMBER}"
HINT = (
    "Each photo is a point, placed by two of its weights. To zoom, use the buttons, the wheel or "
    "two fingers, and then drag the map."
)


def scatter_view(dataset: Dataset, choices: Choices, use_set: Callable[[str], object]) -> View:
    """Yield the scatter of a set's weights. In the app, `use_set` changes the data set."""
    rank = cached_model(dataset).rank
    if rank < 2:
        yield info("This set varies in one direction only, and a scatter needs two. Add an image.")
        return

    colourings = [*dataset.labels, *([BRIGHTNESS] if can_measure_light(dataset) else [])]
    private = has_private_labels(dataset)
    picks = {
        label: choices.linked_text(f"pick-{label}", r"all|[1-9]\d{0,5}", private=private)
        for label in dataset.labels
    }
    linked = {
        "x": choices.linked_number("x", rank, default=0, lowest=1),
        "y": choices.linked_number("y", rank, default=0, lowest=1),
        "colour": choices.linked_text(
            "colour", "|".join(map(re.escape, colourings)), private=private
        ),
        "picks": picks,
        "thumbnails": choices.linked_text("thumbnails", "[01]"),
        "both": choices.linked_text("both", "[01]"),
        "zoom": choices.linked_text("zoom", ZOOM),
    }
    options = {
        "linked": linked,
        "usualAxes": [1, map_files.upright_axis(dataset)],
        "usualColour": "expression"
        if "expression" in dataset.labels
        else naming.main_label(dataset),
        "rows": label_shares.rows(dataset),
        "sentence": label_shares.sentence(dataset),
        "hasServer": not choices.static,
        "hasRelitFaces": choices.sets is None or RELIT in choices.sets,
    }
    handlers = {"relit": lambda _: use_set(RELIT)}
    yield Parts(
        "map", PARTS, dataset, options=options, layout="map", handlers=handlers, files=FILES
    )
    if note := map_files.points_of(dataset).note:
        yield Box([caption(note)], "credit-sample")
    if not choices.is_bare():
        yield Box([caption(worded(dataset, HINT))], "notes-map")
