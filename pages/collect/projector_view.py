"""Show the class so far: its mean face, its first eigenfaces, and everybody's place."""

import math
from contextlib import suppress

import numpy as np

from pages.browser.naming import counted
from pages.browser.parts import lab
from pages.view import inline
from pages.view.blocks import Block, Box, Columns, View, caption, html
from pca_core import Dataset, InputError
from pca_core.collection.class_set import FRAME, ClassSet
from pca_core.images.colours import ABOUT_GREY, eigenface_limit
from pca_core.runtime.fits import all_weights, cached_model

SHOWN = 6
NO_ADDRESS = "Start the app with `--host 0.0.0.0`, on a network, and a QR code appears here."
EARLY = (
    f"Each will be one point in a space of {math.prod(FRAME.size) * 3:,} dimensions.",
    "One face is one point. It is its own mean, and has no direction to vary in.",
    "Two points make a line: the one eigenface points from one face to the other.",
    "Three points make a plane, so two weights place each of them exactly.",
)
LATER = "Once the mean is subtracted, n faces span only n − 1 directions."


def projector_view(shared: ClassSet, address: str | None) -> View:
    dataset = None
    crops = [gift.crop for gift in shared.register.approved]
    with suppress(InputError):
        dataset = shared.current()
    count = len(dataset.images) if dataset else len(crops)
    model = dataset and cached_model(dataset)
    directions = counted(model.rank if model else 0, "direction")
    joining: list[Block] = [html(inline.qr_code(address)) if address else caption(NO_ADDRESS)]
    if not shared.register.is_open:
        joining = [caption("The collection is closed.")]

    means = [model.mean] if model else crops[:1]
    mean = inline.levels(means[0], "The mean face") if means else inline.gap("?")
    cells = [inline.gap("")] * SHOWN
    if model:
        limit = eigenface_limit(model.eigenfaces)
        for i, eigenface in enumerate(model.eigenfaces[:SHOWN]):
            cells[i] = inline.with_sign(eigenface, limit, f"Eigenface {i + 1}")
    numbered = [inline.captioned(cell, f"eigenface {i}") for i, cell in enumerate(cells, 1)]
    story = EARLY[count] if count < len(EARLY) else LATER
    yield Box([f"**{counted(count, 'face')}, {directions}.** {story}"], "class-count")
    yield Columns(
        [
            joining,
            [html(inline.row([inline.captioned(mean, "The mean face")], "figures class-mean"))],
            [_places(dataset)]
            if dataset
            else [html(inline.row([inline.gap("Everybody’s place")], "class-empty"))],
        ],
        (1, 0.9, 1.7),
        align="center",
    )
    yield Box(
        [html(inline.row(numbered, "figures class-eigenfaces")), caption(ABOUT_GREY)], row="center"
    )


def _places(dataset: Dataset) -> Block:
    weights = all_weights(dataset)[:, :2]
    places = (
        np.pad(weights, ((0, 0), (0, 2 - weights.shape[1]))) / np.abs(weights).max(axis=0).max()
    )
    return lab("places", ["collect/places"], dataset, places=places.astype(float).round(3).tolist())
