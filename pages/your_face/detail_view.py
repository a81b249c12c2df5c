"""What Your face shows under the pictures: a face that is not in the set, beside the set."""

from collections.abc import Callable
from functools import partial

from pages.browser.parts import Parts, unseen
from pages.shared import error_figure, scatter_figure
from pages.shared.blocks import Box, Download, Plot, View, caption, info
from pca_core import Dataset, Model, exports, measures
from pca_core.arrays import Array, Pixels
from pca_core.runtime.fits import cached_model

DETAILS = {
    "error": "Error",
    "scatter": "Scatter",
    "weights": "Weights",
    "nearest": "Nearest in pixels",
    "save": "Download",
}
DOWNLOADS: list[tuple[str, str, Callable[[Model, Array], bytes]]] = [
    ("Strip at several k (PNG)", "eigenfaces-strip.png", exports.strip_png),
    ("Animation from the mean face (GIF)", "eigenfaces-animation.gif", exports.animation_gif),
    ("Weights (CSV)", "eigenfaces-weights.csv", exports.face_weights_csv),
]


def detail_view(detail: str, basis: Dataset, image: Pixels, name: str) -> View:
    if detail == "error":
        yield from _error(basis, image, name)
    elif detail == "scatter":
        yield from _scatter(basis, image, name)
    elif detail == "save":
        model = cached_model(basis)
        files = [
            Download(text, file, partial(make, model, image)) for text, file, make in DOWNLOADS
        ]
        yield Box(files, row="top")
    else:
        part = "weights" if detail == "weights" else "your_face/nearest"
        yield Parts(detail, [part], basis, layout=detail)


def _error(basis: Dataset, image: Pixels, name: str) -> View:
    model = cached_model(basis)
    own = measures.per_pixel(measures.error_curve(model, image), image.size)
    typical = measures.typical_error(model, len(basis.images))
    yield caption(
        f"A face from the set ends at zero error. With all {model.rank} eigenfaces this one is "
        f"{own[-1]:.1f} grey levels off: that is its distance from face space."
    )
    lines = {name: own, "Typical face of the set": typical}
    figure = error_figure.curves(basis, lines, error_figure.GREY_LEVELS, log=False)
    yield Plot(figure, "curve", "This face's error against k, beside the set's", height=380)
    yield unseen("k-marker", basis, chart="curve")


def _scatter(basis: Dataset, image: Pixels, name: str) -> View:
    model = cached_model(basis)
    if model.rank < 2:
        yield info("This set has only one eigenface, and a scatter needs two.")
        return
    hint = "The first two weights place a face among the set’s. Hover to see its neighbours."
    yield caption(f"{hint} {scatter_figure.sample_of(basis).note}")
    figure = scatter_figure.with_outside_face(basis, model.project(image, 2), name)
    yield Plot(figure, "scatter", "This face among the set's, by the first two weights")
    yield unseen("points", basis, chart="scatter")
