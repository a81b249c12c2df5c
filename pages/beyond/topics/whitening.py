"""Whitening."""

import numpy as np
import streamlit as st

from pages.browser.naming import worded
from pages.shared import inline, panels, url_state
from pca_core import Dataset
from pca_core.beyond import whitening
from pca_core.beyond.subspaces import rms
from pca_core.lesson.clouds import cloud

LEAD = "Divide each weight by the **square root of its eigenvalue**, and all directions vary alike."
POINTS = cloud(150, (3, 0.2), degrees=35, seed=1)
REGULARISERS = (0, 0.001, 0.01, 0.1, 1)


def show(dataset: Dataset) -> None:
    with panels.controls("whitened", "points-epsilon", "faces-epsilon"):
        kinds = {"points": "Made-up points", "faces": worded(dataset, "Faces")}
        kind = url_state.select("Whiten", "whitened", kinds)
        label = "Regulariser: added to each eigenvalue, in units of their mean"
        regulariser = url_state.steps(
            label, f"{kind}-epsilon", REGULARISERS, 0 if kind == "points" else 0.1
        )
    if kind == "points":
        _points(regulariser)
    else:
        _faces(dataset, regulariser)


def _points(regulariser: float) -> None:
    columns = panels.sides(("The points", ""), ("PCA whitening", ""), ("ZCA whitening", ""))
    for i, (points, C) in enumerate(whitening.whiten_points(POINTS, regulariser)):
        with columns[i]:
            marks = [points[POINTS[:, 0].argmax()].tolist()]
            panels.scatter(
                f"white-{i}", "Points", points, aspect=1.3, reach=3.2, size=0.8, marks=marks
            )
            entries = r" \\ ".join(" & ".join(f"{value:z.2f}" for value in row) for row in C)
            st.latex(rf"C = \begin{{bmatrix}} {entries} \end{{bmatrix}}")
    result = "falls short of" if regulariser else "becomes"
    panels.finding(
        f"The covariance **{result} the identity**. PCA whitening leaves the cloud in the "
        "eigenvectors’ axes. ZCA turns it back, so each point stays as near to its place as it "
        "can: watch the orange one."
    )


def _faces(dataset: Dataset, regulariser: float) -> None:
    result = panels.run(whitening.whiten_faces, dataset, regulariser)
    before, after = (f"noise at {100 * ratio:.0f} %" for ratio in result.noise_ratios)
    columns = panels.sides(("Pixels", before), ("PCA whitening", after), ("ZCA", after))
    captions, limit = ["Clean", "With noise"], float(f"{3 * rms(result.by_zca[0]):.1g}")
    columns[0].html(panels.greys(result.pair, captions, "middling"))
    columns[1].html(panels.signed(result.by_pca, limit, captions, "middling"))
    columns[2].html(panels.signed(result.by_zca, limit, captions, "middling"))
    for column, C, name in zip(columns[::2], result.covariances, ("", " after ZCA"), strict=True):
        peak = max(float(np.diag(C).max()), 1e-9)
        caption = f"Covariance of {len(C)} pixels{name}, up to {peak:,.{0 if peak > 99 else 2}f}"
        column.html(panels.signed(C[None], peak, [caption], "wide-caption"))
    columns[1].html(inline.colour_bar(limit, "PCA whitening gives weights, laid out like pixels."))

    growth = result.noise_ratios[1] / result.noise_ratios[0]
    advice = "Raise the regulariser" if regulariser < REGULARISERS[-1] else "Lower the regulariser"
    panels.finding(
        f"Noise of {whitening.NOISE:g} grey levels is hard to see. Whitening makes it "
        f"**{growth:.1f} times** as strong beside the signal, because weak directions are "
        f"stretched most. **{advice}**, and see what that does to the noise and to the covariance."
    )
    _, h, w = result.pair.shape
    st.caption(f"On up to 400 of the set’s images and their mirror images, at {h} × {w} pixels.")
