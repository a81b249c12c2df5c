"""How many eigenfaces does a face need? One k and one face drive four views."""

import streamlit as st

from pages.widgets import address, error_view, lesson, live, scatter_view, set_picker
from pages.widgets.naming import worded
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
address.connect(dataset)

st.container(key="lead").markdown(worded(dataset, LEAD))

view, tab = address.tabs("view", VIEWS)
with tab:
    if view == "reconstruction":
        live.show(dataset, "main", ["picker", "pictures", "readouts", "slider", "sum"])
        live.show(dataset, "below", ["weights", "ladder"])
    else:
        live.show(dataset, f"bar-{view}", ["pair", "slider", "readouts"])

    if view == "gallery":
        linked = {
            "chosen": address.recall_number("eigenface", cached_model(dataset).rank, default=1),
            "grey": address.recall_number("grey", 1, default=0),
        }
        live.show(dataset, "gallery", ["gallery"], {"linked": linked})
    elif view == "scatter":
        scatter_view.show(dataset)
    elif view == "error":
        error_view.show(dataset)
    lesson.link_to(EXPLAINED_IN[view], dataset)
