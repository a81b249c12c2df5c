"""What Your face shows under the pictures: a face that is not in the set, beside the set.

The charts are the same for everybody. `js/own-trace.js` fills in the face.
"""

from pages.browser.parts import Parts, lab, unseen
from pages.server import payloads
from pages.view import error_figure, scatter_figure
from pages.view.blocks import Plot, View, caption, info
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.runtime.fits import cached_model

DETAILS = {
    "error": "Error",
    "scatter": "Scatter",
    "weights": "Weights",
    "nearest": "Nearest in pixels",
    "save": "Download",
}


def detail_view(detail: str, basis: Dataset, choices: Choices) -> View:
    if detail == "error":
        yield from _error(basis)
    elif detail == "scatter":
        yield from _scatter(basis)
    elif detail == "save":
        options = {"animator": None if choices.static else f"{payloads.offer(basis)}animation"}
        yield Parts("downloads", ["your_face/downloads"], basis, options=options, layout="buttons")
    else:
        part = "weights" if detail == "weights" else "your_face/nearest"
        yield Parts(detail, [part], basis, layout=detail)


def _error(basis: Dataset) -> View:
    yield lab("distance", ["your_face/distance"], basis)
    figure = error_figure.with_outside_face(basis)
    yield Plot(figure, "curve", "This face's error against k, beside the set's", 380)
    yield unseen("your_face/own-trace", basis, chart="curve")
    yield unseen("k-marker", basis, chart="curve")


def _scatter(basis: Dataset) -> View:
    if cached_model(basis).rank < 2:
        yield info("This set has only one eigenface, and a scatter needs two.")
        return
    hint = "Two weights place a face among the set’s. Hover to see its neighbours."
    yield caption(f"{hint} {scatter_figure.points_of(basis).note}")
    figure = scatter_figure.with_outside_face(basis)
    yield Plot(figure, "scatter", "This face among the set's, by two weights")
    yield unseen("your_face/own-trace", basis, chart="scatter")
    yield unseen("points", basis, chart="scatter")
