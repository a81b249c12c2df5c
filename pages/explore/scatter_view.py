"""The Scatter view of Explore."""

import streamlit as st

from pages.browser import host, naming
from pages.browser.naming import worded
from pages.shared import charts, url_state
from pages.shared.scatter_figure import BRIGHTNESS, sample_of, scatter
from pca_core import Dataset
from pca_core.runtime.fits import cached_model

HINT = "Each point is a photo. Hover to see it, and click to make it the chosen face."
BRIGHTNESS_NOTE = (
    "This set has no lighting labels, so the colour is measured: (right − left) / (right + left) "
    "of each image’s halves. It follows pose and hair as well as light. For lighting itself, "
    "choose *ORL, simulated lights* or the real lamps of *Yale faces* at the top."
)


def show(dataset: Dataset) -> None:
    rank = cached_model(dataset).rank
    if rank < 2:
        st.info("This set varies in one direction only, and a scatter needs two. Add an image.")
        return

    colourings = {label: naming.label_title(dataset, label) for label in dataset.labels}
    if not colourings or ("lighting" not in colourings and dataset.traits.noun == "face"):
        colourings.setdefault(BRIGHTNESS, "Left-right brightness")
    light = "lighting" if "lighting" in colourings else BRIGHTNESS

    picture, controls = charts.beside_controls()
    with controls:
        colour = url_state.select("Colour by", "colour", colourings)
        picked = _pick_out(dataset, colour) if colour in dataset.labels else None
        with st.expander("More"):
            eigenfaces = {str(i): str(i) for i in range(1, rank + 1)}
            x = int(
                url_state.select(worded(dataset, "Eigenface across"), "x", eigenfaces, default="1")
            )
            y = int(url_state.select(worded(dataset, "Eigenface up"), "y", eigenfaces, default="2"))
            thumbnails = url_state.toggle(worded(dataset, "Draw points as faces"), "thumbnails")
            both = {"subject", light} <= set(colourings) and url_state.toggle(
                "Subject beside lighting", "both"
            )
            url_state.reset_button("colour", f"pick-{colour}", "x", "y", "thumbnails", "both")
        shown = ["subject", light] if both else [colour]
        st.caption(f"{worded(dataset, HINT)} {sample_of(dataset).note}")
        if BRIGHTNESS in shown and BRIGHTNESS not in dataset.labels:
            st.caption(BRIGHTNESS_NOTE)

    with picture:
        for place, (column, label) in enumerate(zip(st.columns(len(shown)), shown, strict=True)):
            with column:
                figure = scatter(dataset, x, y, label, picked if label == colour else None)
                alt = f"Images placed by weights {x} and {y}, coloured by {colourings[label]}"
                charts.draw(figure, f"scatter-{place}", alt)
                host.follow(dataset, "points", f"scatter-{place}", thumbnails=thumbnails)


def _pick_out(dataset: Dataset, label: str) -> int | None:
    names = {str(i): group.name for i, group in enumerate(naming.groups(dataset, label), 1)}
    choice = url_state.select("Pick out", f"pick-{label}", {"all": "Show all", **names})
    return None if choice == "all" else int(choice) - 1
