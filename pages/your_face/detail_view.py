"""What Your face shows under the pictures: a face that is not in the set, beside the set."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.browser import host
from pages.shared import charts, error_figure, scatter_figure
from pca_core import Dataset, Model, exports, measures
from pca_core.arrays import Array, Pixels
from pca_core.runtime.fits import cached_model

DOWNLOADS: list[tuple[str, str, Callable[[Model, Array], bytes]]] = [
    ("Strip at several k (PNG)", "eigenfaces-strip.png", exports.strip_png),
    ("Animation from the mean face (GIF)", "eigenfaces-animation.gif", exports.animation_gif),
    ("Weights (CSV)", "eigenfaces-weights.csv", exports.face_weights_csv),
]


def error(basis: Dataset, image: Pixels, name: str) -> None:
    model = cached_model(basis)
    own = measures.per_pixel(measures.error_curve(model, image), image.size)
    typical = measures.typical_error(model, len(basis.images))
    st.caption(
        f"A face from the set ends at zero error. With all {model.rank} eigenfaces this one is "
        f"{own[-1]:.1f} grey levels off: that is its distance from face space."
    )
    lines = {name: own, "Typical face of the set": typical}
    figure = error_figure.curves(basis, lines, error_figure.GREY_LEVELS, log=False)
    charts.draw(figure, "curve", "This face's error against k, beside the set's", height=380)
    host.follow(basis, "k-marker", "curve")


def scatter(basis: Dataset, image: Pixels, name: str) -> None:
    model = cached_model(basis)
    if model.rank < 2:
        st.info("This set has only one eigenface, and a scatter needs two.")
        return
    hint = "The first two weights place a face among the set’s. Hover to see its neighbours."
    st.caption(f"{hint} {scatter_figure.sample_of(basis).note}")
    figure = scatter_figure.with_guest(basis, model.project(image, 2), name)
    charts.draw(figure, "scatter", "This face among the set's, by the first two weights")
    host.follow(basis, "points", "scatter")


def downloads(basis: Dataset, image: Pixels) -> None:
    model = cached_model(basis)
    with st.container(horizontal=True):
        for label, file_name, make in DOWNLOADS:
            st.download_button(label, partial(make, model, image), file_name, on_click="ignore")
