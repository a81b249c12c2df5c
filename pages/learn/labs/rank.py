"""Labs on k and the rank."""

import streamlit as st

from pages.browser import host
from pages.browser.naming import worded
from pages.shared import charts, error_figure, inline, url_state
from pages.shared.text import plain
from pca_core import Dataset, InputError
from pca_core.lesson import duplicates, faces, solvers
from pca_core.lesson.chapters import Step, Values
from pca_core.lesson.held_out import held_out
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

CHART_HEIGHT = 250


def kept(step: Step, dataset: Dataset) -> Values:
    model = cached_model(dataset)
    series = {
        "dropped": charts.short(duplicates.dropped_variance(model), 7),
        "error": charts.short(model.errors, 7),
    }
    host.lab("kept-bar", ["pair", "slider"], dataset)
    charts.draw(
        error_figure.variance_kept(dataset, False), "kept", "Variance kept against k", CHART_HEIGHT
    )
    host.follow(dataset, "k-marker", "kept")
    host.lab(step.key, ["learn/k-formula"], dataset, series=series, formula=step.formula)
    return {"needed": int((model.kept >= 0.95).argmax())}


def copies(_: Step, dataset: Dataset) -> Values:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        count = url_state.slider("Copies", "copies", 0, 5, default=0)
        careless = url_state.toggle("Keep the leftovers", "leftovers")
    result = _with_copies(dataset, count)
    n = len(result.images)
    cells = [
        inline.captioned(
            inline.picture(image, worded(dataset, f"Face {i + 1}")),
            f"{i + 1}" if i < n - count else f"={i - (n - count) + 1}",
        )
        for i, image in enumerate(result.images)
    ]
    st.html(inline.row(cells, "figures dozen"))
    st.markdown(
        worded(dataset, f"{n} faces, {n - count} of them different: **rank {result.rank}**")
    )
    charts.draw(_errors(dataset, count, careless), "leftovers", "E(k) against k", CHART_HEIGHT + 40)
    return {"count": n, "overlap": result.worst_overlap, "careless": result.careless_errors[-1]}


def new_faces(_: Step, dataset: Dataset) -> Values | None:
    try:
        result = held_out(dataset)
    except InputError as error:
        st.info(plain(str(error)))
        return None
    figure = error_figure.left_out_error(dataset, False)
    charts.draw(figure, "left-out", "Error on fitted and left-out images", CHART_HEIGHT + 100)
    host.follow(dataset, "k-marker", "left-out")
    return {
        "left_out": int(result.left_out.sum()),
        "second_rank": len(result.seen_error) - 1,
        "unseen": result.unseen_error[-1],
    }


@shared.remember
def _with_copies(dataset: Dataset, count: int) -> duplicates.Repeated:
    return duplicates.with_copies(
        solvers.draw_distinct(dataset.images, faces.FEWEST_FACES, 0), count
    )


@shared.remember
def _errors(dataset: Dataset, count: int, careless: bool) -> charts.Chart:
    result = _with_copies(dataset, count)
    lines = {"Cut at the rank": result.errors}
    if careless:
        lines["With the leftovers"] = result.careless_errors
    figure = error_figure.curves(dataset, lines, "E(k)", log=False)
    figure.update_traces(mode="lines+markers")
    return figure.update_layout(showlegend=True, xaxis_range=[-0.3, len(result.images) + 0.3])


LABS = {"kept": kept, "copies": copies, "new-faces": new_faces}
