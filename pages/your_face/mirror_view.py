"""The live mirror. All of its work is done in the browser, by `js/mirror.js`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pages.browser import finder_file, set_files
from pages.browser.parts import Parts, unseen
from pages.shared.blocks import View
from pages.shared.choices import Choices
from pages.shared.scatter_figure import sample_of, upright_axis
from pages.your_face.face_view import DEFAULT_K
from pca_core import Dataset
from pca_core.exports.compact import display_size
from pca_core.images.placement import OVAL, Frame
from pca_core.images.tone import Cut
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights, cached_model

BARS, MOST_POINTS = 16, 400
PARTS = ["your_face/mirror", "pictures", "slider", "readouts", "your_face/live-weights"]


def mirror_view(
    basis: Dataset, choices: Choices, frame: Frame, on_frozen: Callable[[Any], None]
) -> View:
    waiting, options = _about(basis, frame)
    k = choices.recall_number("k", basis.images[0].size, default=DEFAULT_K)
    yield unseen("connection", basis, outsideFace=waiting, k=k, defaultK=DEFAULT_K)
    options = {**options, "finder": finder_file.payload().offer()}
    yield Parts("mirror", PARTS, basis, options, "outside-face", {"frozen": on_frozen})


@shared.remember
def _about(basis: Dataset, frame: Frame) -> tuple[dict[str, object], dict[str, object]]:
    model = cached_model(basis)
    waiting = set_files.outside_face(model, Cut(model.mean))
    up = upright_axis(basis) - 1 if model.rank > 1 else 0
    axes = [0, up if up < BARS else 1]
    drawn = np.flatnonzero(sample_of(basis).drawn)
    scores = all_weights(basis)[drawn[:: -(-len(drawn) // MOST_POINTS)]][:, axes]
    return waiting | {"title": "The mean face", "name": "until there is yours"}, {
        "frame": finder_file.frame(frame, display_size(model)),
        "oval": OVAL,
        "bars": BARS,
        "axes": axes,
        "points": (scores / np.sqrt(model.variances[axes])).round(2).tolist(),
    }
