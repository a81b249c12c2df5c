"""Robust PCA."""

import numpy as np
import streamlit as st

from pages.browser import naming
from pages.shared import inline, panels, url_state
from pca_core import Dataset
from pca_core.beyond import robust

LEAD = "Split photos into what they share (**low rank**) and what spoils a few pixels (**sparse**)."
SOURCES = {"relit": "One picture, simulated lights", "real": "Their real pictures"}
SHOWN, LIMIT, MOST_PEOPLE = 5, 100, 100


def show(dataset: Dataset) -> None:
    has_shadows = "azimuth" in dataset.labels
    people = naming.people(dataset)[:MOST_PEOPLE]
    with panels.controls("person", "photos", "covers"):
        names = {str(i): group.name for i, group in enumerate(people)}
        members = people[int(url_state.select("Whose", "person", names))].members
        source = url_state.select("Use", "photos", SOURCES, "real" if has_shadows else "relit")
        covered = url_state.toggle("Plant covers", "covers", default=not has_shadows)
    with panels.working():
        result = robust.separate(dataset, tuple(members.tolist()), source == "relit", covered)

    numbers = [f"changes {100 * share:.0f} % of pixels" for share in result.touched]
    if result.errors:
        numbers = [f"error {error:.1f} under covers" for error in result.errors]
    columns = panels.sides(
        (f"PCA, k = {result.k}", numbers[0]), (f"Pursuit, rank {result.rank}", numbers[1])
    )
    chosen = np.unique(np.linspace(0, 0.9 * len(result.photos), SHOWN).astype(int))
    photos, blank = result.photos[chosen], [""] * len(chosen)
    for column, kept in zip(columns, (result.by_pca[chosen], result.low_rank[chosen]), strict=True):
        column.html(
            panels.labelled("Given", panels.greys(photos, blank, "low"))
            + panels.labelled("Kept", panels.greys(kept, blank, "low"))
            + panels.labelled("Rest", panels.signed(photos - kept, LIMIT, blank, "low"))
        )
    panels.unconverged("Principal component pursuit", result.converged)
    panels.finding(_finding(result))
    st.html(inline.colour_bar(LIMIT, "In the rest, red was brighter than what is kept."))
    n, h, w = result.photos.shape
    hint = "" if has_shadows else " Choose the Extended Yale B set for real shadows and highlights."
    fair = "its best k" if covered else "the same rank"
    st.caption(
        f"On {n} pictures of {h} × {w} pixels, with PCA at {fair}. "
        f"Errors are in grey levels, and a change counts from {robust.NOTICEABLE}.{hint}"
    )


def _finding(result: robust.Separation) -> str:
    if result.errors and panels.is_lower(result.errors[1], result.errors[0]):
        return (
            "PCA cannot tell covers from the picture. Pursuit **moves more of them to the rest**."
        )
    if result.errors:
        return "Pursuit **does no better** here: these pictures have too little in common."
    if panels.is_lower(result.touched[1], result.touched[0]):
        return "Pursuit **leaves more pixels alone**. Look for shadows and highlights in its rest."
    return (
        "Pursuit’s rest is **no sparser** than PCA’s. It helps where a few pixels of each picture "
        "break a shared pattern, and not with changes of pose or of light alone."
    )
