"""What Your face shows under the pictures: a face that is not in the set, beside the set."""

from functools import partial

from pages.browser.naming import worded
from pages.browser.parts import Parts, lab, unseen
from pages.shared import error_figure, scatter_figure
from pages.shared.blocks import Download, Plot, View, caption, info
from pca_core import Dataset, exports, measures
from pca_core.arrays import Array
from pca_core.images.tone import Cut
from pca_core.runtime.fits import cached_model

DETAILS = {
    "error": "Error",
    "scatter": "Scatter",
    "weights": "Weights",
    "nearest": "Nearest in pixels",
    "save": "Download",
}


def detail_view(
    detail: str, basis: Dataset, face: Cut, errors: Array, name: str, static: bool
) -> View:
    if detail == "error":
        yield from _error(basis, errors, name)
    elif detail == "scatter":
        yield from _scatter(basis, face.matched, name)
    elif detail == "save":
        animation = partial(exports.animation_gif, cached_model(basis), face)
        yield Parts("downloads", ["your_face/downloads"], basis, layout="buttons")
        if not static:
            yield Download(
                "Animation from the mean face (GIF)", "eigenfaces-animation.gif", animation
            )
    else:
        part = "weights" if detail == "weights" else "your_face/nearest"
        yield Parts(detail, [part], basis, layout=detail)


def _error(basis: Dataset, own: Array, name: str) -> View:
    model = cached_model(basis)
    typical = measures.typical_error(model, len(basis.images))
    yield lab("distance", ["your_face/distance"], basis)
    lines = {name: own, "Typical face of the set": typical}
    figure = error_figure.curves(basis, lines, worded(basis, error_figure.GREY_LEVELS), log=False)
    yield Plot(figure, "curve", "This face's error against k, beside the set's", 380, "errors")
    yield unseen("k-marker", basis, chart="curve")


def _scatter(basis: Dataset, image: Array, name: str) -> View:
    model = cached_model(basis)
    if model.rank < 2:
        yield info("This set has only one eigenface, and a scatter needs two.")
        return
    hint = "Two weights place a face among the set’s. Hover to see its neighbours."
    yield caption(f"{hint} {scatter_figure.sample_of(basis).note}")
    figure = scatter_figure.with_outside_face(basis, model.project(image), name)
    yield Plot(figure, "scatter", "This face among the set's, by two weights", follows="weights")
    yield unseen("points", basis, chart="scatter")
