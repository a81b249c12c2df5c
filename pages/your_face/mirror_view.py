"""Lay out the live mirror. `js/mirror.js` does all of its work in the browser."""

import numpy as np

from pages.browser.map_files import points_of, upright_axis
from pages.browser.parts import Parts
from pages.view import on_device
from pages.view.blocks import Box, View, caption
from pages.view.choices import Choices
from pages.your_face.face_view import connection, frame_choice
from pca_core import Dataset
from pca_core.images.placement import Frame
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights, cached_model

BARS = 16
MOST_POINTS = 400
PARTS = [
    "your_face/mirror",
    "pictures",
    "your_face/live-portrait",
    "slider",
    "readouts",
    "your_face/frame-choice",
    "your_face/live-weights",
]


def mirror_view(basis: Dataset, choices: Choices, frame: Frame, by_channel: bool) -> View:
    status = Parts("status", ["photo-status"], layout="plain")
    yield Box([status, caption("The camera’s picture stays on this device.")], "remarks", gap=None)
    options = _scatter(basis) | on_device.reading(choices) | frame_choice(choices)
    options |= on_device.cutting(basis, frame, by_channel)
    options |= {
        "bars": BARS,
        "freeze": "Freeze this frame",
        "hint": "Cover an eye, or drag k down.",
    }
    yield connection(basis, choices)
    yield Parts("mirror", PARTS, basis, options=options, layout="outside-face")
    yield Box(on_device.shrunk_note(basis))


@shared.remember
def _scatter(basis: Dataset) -> dict[str, object]:
    model = cached_model(basis)
    up = upright_axis(basis) - 1 if model.rank > 1 else 0
    axes = [0, up if up < BARS else 1]
    drawn = points_of(basis).drawn
    scores = all_weights(basis)[drawn[:: -(-len(drawn) // MOST_POINTS)]][:, axes]
    return {"axes": axes, "points": (scores / np.sqrt(model.variances[axes])).round(2).tolist()}
