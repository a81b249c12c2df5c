"""Compare the visitor's face with the faces of the set, under the main pictures."""

from pages.browser import map_files
from pages.browser.parts import Parts, lab
from pages.view import curves
from pages.view.blocks import View, caption, info
from pca_core import Dataset
from pca_core.runtime.fits import cached_model

DETAILS = {
    "error": "Error",
    "scatter": "Scatter",
    "weights": "Weights",
    "save": "Download",
}


def detail_view(detail: str, basis: Dataset) -> View:
    if detail == "error":
        yield from _error(basis)
    elif detail == "scatter":
        yield from _scatter(basis)
    elif detail == "save":
        yield Parts("downloads", ["your_face/downloads"], basis, layout="buttons")
    else:
        yield Parts("weights", ["weights"], basis, layout="weights")


def _error(basis: Dataset) -> View:
    errors = curves.of_the_set(basis)
    yield lab("distance", ["your_face/distance", "k-curve"], basis, curve="face", errors=errors)


def _scatter(basis: Dataset) -> View:
    if cached_model(basis).rank < 2:
        yield info("This set has only one eigenface, and a scatter needs two.")
        return
    hint = "The ring shows where two weights place this face among the set’s."
    yield caption(f"{hint} {map_files.points_of(basis).note}")
    options = {"axes": [1, map_files.upright_axis(basis)]}
    parts = ["your_face/own-map"]
    yield Parts("map", parts, basis, options=options, layout="own-map", files=map_files.KINDS)
