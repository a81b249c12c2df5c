"""The live mirror. All of its work is done in the browser, by `js/mirror.js`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pages.browser.parts import Parts, unseen
from pages.shared.blocks import View
from pages.shared.choices import Choices
from pages.shared.on_device import in_browser, waiting_face
from pages.shared.scatter_figure import sample_of, upright_axis
from pages.your_face.face_view import DEFAULT_K
from pca_core import Dataset
from pca_core.images.placement import Frame
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights, cached_model

BARS, MOST_POINTS = 16, 400
PARTS = ["your_face/mirror", "pictures", "slider", "readouts", "your_face/live-weights"]


def mirror_view(
    basis: Dataset,
    choices: Choices,
    frame: Frame,
    on_frozen: Callable[[Any], None],
    freeze: str,
) -> View:
    options = {**_scatter(basis), **in_browser(basis, frame), "bars": BARS, "freeze": freeze}
    options["hint"] = "Cover an eye, or drag k down."
    k = choices.recall_number("k", basis.images[0].size, default=DEFAULT_K)
    yield unseen("connection", basis, outsideFace=waiting_face(basis), k=k, defaultK=DEFAULT_K)
    yield Parts("mirror", PARTS, basis, options, "outside-face", {"frozen": on_frozen})


@shared.remember
def _scatter(basis: Dataset) -> dict[str, object]:
    model = cached_model(basis)
    up = upright_axis(basis) - 1 if model.rank > 1 else 0
    axes = [0, up if up < BARS else 1]
    drawn = np.flatnonzero(sample_of(basis).drawn)
    scores = all_weights(basis)[drawn[:: -(-len(drawn) // MOST_POINTS)]][:, axes]
    return {"axes": axes, "points": (scores / np.sqrt(model.variances[axes])).round(2).tolist()}
