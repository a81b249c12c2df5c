"""How many eigenfaces does a face need? One k and one face drive four views."""

import streamlit as st

from pages.browser import host
from pages.browser.naming import worded
from pages.explore import error_view, scatter_view
from pages.learn import navigation
from pages.shared import set_picker, url_state
from pca_core.runtime.fits import cached_model

LEAD = (
    "Every face is the mean face plus a mix of **eigenfaces**: "
    "drag the slider to see how many it needs."
)
VIEWS = {
    "reconstruction": "Reconstruction",
    "gallery": "Gallery",
    "scatter": "Scatter",
    "error": "Error",
}
EXPLAINED_IN = {
    "reconstruction": "faces",
    "gallery": "eigenvectors",
    "scatter": "line",
    "error": "rank",
}

dataset = set_picker.current()
url_state.connect(dataset)

st.container(key="lead").markdown(worded(dataset, LEAD))

view, tab = url_state.tabs("view", VIEWS)
with tab:
    if view == "reconstruction":
        host.show(dataset, "main", ["picker", "pictures", "readouts", "slider", "explore/sum"])
        host.show(dataset, "below", ["weights", "explore/k-comparison"])
    else:
        host.show(dataset, f"bar-{view}", ["pair", "slider", "readouts"])

    if view == "gallery":
        linked = {
            "chosen": url_state.recall_number("eigenface", cached_model(dataset).rank, default=1),
            "grey": url_state.recall_number("grey", 1, default=0),
        }
        host.show(dataset, "gallery", ["explore/gallery"], {"linked": linked})
    elif view == "scatter":
        scatter_view.show(dataset)
    elif view == "error":
        error_view.show(dataset)
    navigation.link_to(EXPLAINED_IN[view], dataset)
