"""Outliers."""

import streamlit as st

from pages.browser import host
from pages.browser.naming import worded
from pages.shared import panels, url_state
from pca_core import Dataset
from pca_core.beyond import outliers, sample
from pca_core.lesson.clouds import cloud

LEAD = "PCA squares its errors, so **one wild point** can outvote all the others."
POINTS, WILD = cloud(24, (3.5, 0.3), degrees=15, seed=4).round(3), (-4, 8)
DAMAGE = {"stripes": "Stripes", "glare": "Glare", "static": "Static"}


def show(dataset: Dataset) -> None:
    host.lab("wild", ["beyond/wild-point"], points=POINTS.tolist(), wild=WILD)

    st.subheader(worded(dataset, "The same with faces"), anchor=False)
    with panels.controls("spoiled", "damage"):
        percent = url_state.steps("Spoiled", "spoiled", (1, 2, 5, 10, 20), 2, " %")
        damage = url_state.select("With", "damage", DAMAGE)
    result = panels.run(outliers.spoil, dataset, percent, damage)
    (clean, plain, robust), angles = result.eigenfaces, result.angles

    left, right = panels.sides(
        ("PCA", f"{angles[0]:.1f}° off"), ("Robust fit", f"{angles[1]:.1f}° off")
    )
    spoiled = panels.labelled("Spoiled", panels.greys(result.examples, [""] * len(result.examples)))
    left.html(panels.eigenface_row("Found", plain) + spoiled)
    found, unspoiled = panels.eigenface_row("Found", robust), panels.eigenface_row("Clean", clean)
    right.html(found + unspoiled + panels.eigenface_key(clean))
    panels.unconverged("The robust fit", result.converged)

    outcome = (
        "stays nearer to" if panels.is_lower(angles[1], angles[0]) else "does no better at finding"
    )
    text = (
        f"With {result.count} spoiled, the robust fit **{outcome}** the clean set’s first "
        f"{outliers.K} eigenfaces. It fits again and again, and gives less say to photos that it "
        f"rebuilds badly: on average {result.says[0]:.2f} to a spoiled one and "
        f"{result.says[1]:.2f} to a clean one. Each angle is the largest between two spans."
    )
    panels.finding(worded(dataset, text))
    panels.about_sample(dataset, sample.SMALL)
