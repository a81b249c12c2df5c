"""ICA."""

import numpy as np
import streamlit as st

from pages.browser.naming import worded
from pages.shared import panels, url_state
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.beyond import ica
from pca_core.recognition.non_faces import CREDIT

LEAD = "Uncorrelated is not yet **independent**. Independent component analysis can undo a mix."
SOURCES = {"temple": "A face and a temple", "signals": "Two made-up signals", "faces": "Two faces"}
SEPARATED, STEP = 0.95, 7


def show(dataset: Dataset) -> None:
    with panels.controls("sources", "mixing"):
        titles = {name: worded(dataset, title) for name, title in SOURCES.items()}
        kind = url_state.select("Mix", "sources", titles)
        share = url_state.steps("Share of the other source", "mixing", range(0, 46, 5), 35, " %")
    result = panels.run(ica.unmix, dataset, kind, share / 100)

    whitened, independent = result.whitened, result.independent
    columns = panels.sides(
        ("Two mixtures", ""),
        ("PCA whitening", f"match {whitened.match:.2f}"),
        ("ICA", f"match {independent.match:.2f}"),
    )
    for i, pair in enumerate((result.mixtures, whitened.sources, independent.sources)):
        with columns[i]:
            _pair(f"unmixed-{i}", pair)
    panels.unconverged("ICA", result.converged)

    first = "separates them" if whitened.match > SEPARATED else "leaves them mixed"
    second = (
        "ICA **separates them**: it turns the whitened pair until each is least like a bell curve."
        if independent.match > SEPARATED
        else "ICA **falls short** here. It assumes independent sources, and these have a "
        f"correlation of {result.overlap:.2f}."
    )
    panels.finding(
        "The match is the lower of the two correlations with the true sources. "
        f"Whitening {first}. {second}"
    )
    sources, notes = st.columns([1, 2], gap="medium", vertical_alignment="center")
    with sources:
        st.markdown("**The true sources**")
        _pair("sources", result.sources)
    credit = CREDIT if kind == "temple" else ""
    notes.caption(f"No method can tell their order, sign or size, so we match those. {credit}")


def _pair(name: str, pair: Floats) -> None:
    if pair.ndim == 3:
        st.html(panels.greys(128 + 50 * pair / pair.std(), ["First", "Second"]))
        return
    lines = {
        title: panels.pairs(np.arange(len(signal)), signal + STEP * (1.5 - i))
        for i, (title, signal) in enumerate(zip(("First", "Second"), pair, strict=True))
    }
    panels.curves(name, lines, (), aspect=1.8)
