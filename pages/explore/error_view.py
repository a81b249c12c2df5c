"""The Error view of Explore."""

import streamlit as st

from pages.browser import host
from pages.browser.naming import worded
from pages.shared import charts, error_figure, url_state
from pages.shared.text import plain
from pca_core import Dataset, InputError
from pca_core.lesson.held_out import held_out
from pca_core.runtime.fits import cached_model

CURVES = {
    "total": "Total error E(k)",
    "face": "This face’s error",
    "kept": "Variance kept",
    "spectrum": "Eigenvalue spectrum",
    "left-out": "Error on new faces",
}
PICKER_HEIGHT = 70


def show(dataset: Dataset) -> None:
    titles = {curve: worded(dataset, title) for curve, title in CURVES.items()}
    picture, controls = charts.beside_controls()
    with controls:
        curve = url_state.select("Show", "curve", titles)
        log = url_state.toggle("Log scale", "log")
        try:
            figure, note = _curve(dataset, curve, log)
        except InputError as error:
            picture.info(plain(str(error)))
            return
        st.caption(worded(dataset, note))
        st.caption("The marker follows the slider. Click the curve to choose that k.")

    with picture:
        height = charts.HEIGHT
        if curve == "face":
            host.show(dataset, "picker", ["picker"])
            height -= PICKER_HEIGHT
        if figure is not None:
            charts.draw(figure, "curve", f"{titles[curve]} against k", height)
            host.follow(dataset, "k-marker", "curve")


def _curve(dataset: Dataset, curve: str, log: bool) -> tuple[charts.Chart | None, str]:
    """The figure, and what to notice in it."""
    rank = cached_model(dataset).rank
    if curve == "total":
        return error_figure.total_error(dataset, log), (
            f"E(k) adds up the squared error of every pixel of all {len(dataset.images):,} "
            f"images. It never rises, and it is zero at the rank, {rank}."
        )
    if curve == "face":
        view = host.chosen_view(dataset, with_k=False)
        return None if view is None else error_figure.face_error(dataset, view[0], log), (
            "The root mean square of the residual. It drops in a step wherever this face has a "
            "large weight."
        )
    if curve == "kept" and dataset.traits.standardised:
        return error_figure.variance_kept(dataset, log), "The share of the standardised variance."
    if curve == "kept":
        return error_figure.variance_kept(dataset, log), (
            "Variance kept is 1 − E(k) / E(0): the share of the error that k eigenfaces remove."
        )
    if curve == "spectrum":
        return error_figure.spectrum(dataset, log), (
            "Each eigenvalue is the variance of one weight across the set. "
            "The log scale shows the long tail."
        )
    return error_figure.left_out_error(dataset, log), _left_out_note(dataset)


def _left_out_note(dataset: Dataset) -> str:
    result = held_out(dataset)
    images = f"{result.left_out.sum():,} of the {len(dataset.images):,} images"
    who = f"{images}: every photo of {result.people} of the subjects"
    return (
        f"A second fit leaves out {who if result.people else f'{images}, drawn at random'}. "
        f"With all of its {len(result.seen_error) - 1} eigenfaces, their error is "
        f"{result.unseen_error[-1]:.1f} grey levels, against 0 for the images that it saw."
    )
