"""What Your face shows under the pictures: a face that is not in the set, beside the set."""

from functools import partial

from pages.browser.naming import worded
from pages.browser.parts import Parts, unseen
from pages.shared import error_figure, scatter_figure
from pages.shared.blocks import Box, Download, Plot, View, caption, info
from pca_core import Dataset, Model, exports, measures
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


def detail_view(detail: str, basis: Dataset, face: Cut, name: str) -> View:
    if detail == "error":
        yield from _error(basis, face, name)
    elif detail == "scatter":
        yield from _scatter(basis, face.matched, name)
    elif detail == "save":
        yield Box(_downloads(cached_model(basis), face), row="top")
    else:
        part = "weights" if detail == "weights" else "your_face/nearest"
        yield Parts(detail, [part], basis, layout=detail)


def _downloads(model: Model, face: Cut) -> View:
    strip, animation = (
        partial(make, model, face) for make in (exports.strip_png, exports.animation_gif)
    )
    yield Download("Strip at several k (PNG)", "eigenfaces-strip.png", strip)
    yield Download("Animation from the mean face (GIF)", "eigenfaces-animation.gif", animation)
    weights = partial(exports.face_weights_csv, model, face.matched)
    yield Download("Weights (CSV)", "eigenfaces-weights.csv", weights)


def _error(basis: Dataset, face: Cut, name: str) -> View:
    model = cached_model(basis)
    own = face.errors(model)
    typical = measures.typical_error(model, len(basis.images))
    yield caption(
        f"A face from the set ends at zero error. With all {model.rank} eigenfaces this one is "
        f"{own[-1]:.1f} {worded(basis, 'grey levels')} off: that is its distance from face space."
    )
    lines = {name: own, "Typical face of the set": typical}
    figure = error_figure.curves(basis, lines, worded(basis, error_figure.GREY_LEVELS), log=False)
    yield Plot(figure, "curve", "This face's error against k, beside the set's", height=380)
    yield unseen("k-marker", basis, chart="curve")


def _scatter(basis: Dataset, image: Array, name: str) -> View:
    model = cached_model(basis)
    if model.rank < 2:
        yield info("This set has only one eigenface, and a scatter needs two.")
        return
    hint = "Two weights place a face among the set’s. Hover to see its neighbours."
    yield caption(f"{hint} {scatter_figure.sample_of(basis).note}")
    figure = scatter_figure.with_outside_face(basis, model.project(image), name)
    yield Plot(figure, "scatter", "This face among the set's, by two weights")
    yield unseen("points", basis, chart="scatter")
