"""Incremental PCA."""

import streamlit as st

from pages.browser.naming import worded
from pages.shared import panels, url_state
from pca_core import Dataset
from pca_core.beyond import incremental, sample

LEAD = "When the images do not fit in memory, feed them in **batches** and forget each one."
CLOSE = 2  # degrees


def show(dataset: Dataset) -> None:
    with panels.controls("batches", "carried"):
        slider = st.container()
        kept = url_state.steps("Components carried along", "carried", (5, 10, 20, 40), 20)
    growth = panels.run(incremental.grow, dataset, int(kept))
    count = len(growth.seen)
    with slider:
        fed = (
            url_state.slider("Batches fed", "batches", 1, count, min(3, count)) if count > 1 else 1
        )

    left, right = panels.sides(
        (f"After {growth.seen[fed - 1]} images", f"{growth.angles[fed - 1]:.1f}° off"),
        ("After the last batch", f"{growth.angles[-1]:.1f}° off"),
    )
    left.html(
        panels.eigenface_row("In batches", growth.eigenfaces[fed - 1])
        + panels.eigenface_row("All at once", growth.full)
        + panels.eigenface_key(growth.full)
    )
    with right:
        angles = panels.pairs(growth.seen, growth.angles)
        titles = ["Images seen", "Largest angle (degrees)"]
        panels.curves("growth", {"In batches": angles}, titles, size=1, marks=[angles[fed - 1]])
    ending = (
        "end **very near** those of the full fit"
        if growth.angles[-1] < CLOSE
        else "end **some way from** those of the full fit, because each batch loses what is cut off"
    )
    text = (
        f"**Feed more batches.** With {growth.kept} components carried along, the first "
        f"{incremental.SHOWN} eigenfaces {ending}. Carrying all of them would be exact."
    )
    panels.finding(worded(dataset, text))
    panels.about_sample(dataset, sample.SMALL)
