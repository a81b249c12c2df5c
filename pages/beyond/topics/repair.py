"""Repair."""

import numpy as np
import streamlit as st

from pages.browser.naming import worded
from pages.shared import panels, url_state
from pca_core import Dataset
from pca_core.beyond import repair, sample

LEAD = "Eigenvectors know what is usual, so they can **mend** a picture that they never saw."
DAMAGE = {
    "eyes": "A bar across",
    "mouth": "A patch below",
    "half": "Half covered",
    "20": "Light noise",
    "40": "Noise",
    "80": "Heavy noise",
}
EXAMPLES = 10


def show(dataset: Dataset) -> None:
    with panels.controls("harm", "example"):
        harm = url_state.select("Damage", "harm", DAMAGE)
        example = url_state.slider("Example", "example", 1, EXAMPLES, 1)
    place = (example - 1) * len(sample.sample(dataset).images) // EXAMPLES
    noise, cover = (int(harm), None) if harm.isdecimal() else (0, harm)
    result = panels.run(repair.repair, dataset, place, noise, cover)

    projected, fitted = result.projected, result.fitted
    lines = {"Projected": panels.pairs(result.ks, projected.errors)}
    shown = {
        "Clean": result.clean,
        f"Damaged: error {result.damage:.1f}": result.damaged,
        f"Projected, k = {result.ks[-1]}: error {projected.errors[-1]:.1f}": result.with_all,
        f"Projected, best k = {projected.k}: error {min(projected.errors):.1f}": projected.image,
    }
    if fitted:
        lines["Fitted to what is visible"] = panels.pairs(result.ks, np.minimum(fitted.errors, 255))
        shown[f"Fitted, best k = {fitted.k}: error {min(fitted.errors):.1f}"] = fitted.image
    lines["Not mended"] = panels.pairs([0, result.ks[-1]], [result.damage] * 2)

    pictures, plot = st.columns([1.6, 1], gap="medium", vertical_alignment="center")
    pictures.html(panels.greys(np.array(list(shown.values())), list(shown), "wrapped"))
    with plot:
        panels.curves("mending", lines, ["k", "Error (grey levels)"], aspect=1.5, size=1)
    panels.finding(_finding(result))
    text = "Errors are over the damaged pixels. The best k is chosen by looking at the clean face."
    st.caption(worded(dataset, text))
    panels.about_sample(dataset, sample.SMALL)


def _finding(result: repair.Repair) -> str:
    least = min(result.projected.errors)
    if result.fitted:
        helps = panels.is_lower(min(result.fitted.errors), least)
        return (
            "Projection believes the black pixels, and with enough components it rebuilds the "
            "cover. Fitting the weights to the visible pixels alone "
            + ("**fills the gap better**." if helps else "is **hardly better, if at all,** here.")
        )
    if not panels.is_lower(least, result.damage):
        return "Projection **hardly helps** here: it loses detail along with the noise."
    return "Noise spreads over all directions, so keeping a few **removes part of it**. " + (
        f"Past k = {result.projected.k}, more components bring back more noise than detail."
        if result.projected.k < result.ks[-1]
        else "With noise this light, every component is still worth keeping."
    )
