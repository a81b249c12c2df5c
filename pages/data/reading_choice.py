"""Let a visitor choose another way to read their arrays as pictures."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.data import own_set, proposal_view
from pages.shell import drawing, uploads
from pca_core.importing.propose.proposal import proposal_for
from pca_core.importing.propose.which_arrays import readings_of
from pca_core.importing.propose.which_pictures import ArraySource, Pictures, of_arrays

CHOICE = "reading"
OFFERED = 4
LONGEST_SIDE = 10_000


def show(pictures: Pictures) -> None:
    if not (source := pictures.source):
        return
    others = [reading for reading in source.readings if reading is not source.chosen]
    offered = sorted([source.chosen, *others[: OFFERED - 1]], key=source.readings.index)
    for place, (reading, column) in enumerate(zip(offered, st.columns(OFFERED), strict=False)):
        with column.container(border=True, gap="xsmall"):
            drawing.show(proposal_view.reading_card(reading))
            in_use = reading is source.chosen and not pictures.is_unread
            label = "In use" if in_use else "Read it this way"
            choose = partial(_choose, source.readings.index(reading))
            st.button(label, key=f"use-reading-{place}", on_click=choose, disabled=in_use)
    if source.chosen.parts[0].values.ndim == 2:
        token = st.session_state.get("proposal-token")
        with st.expander("None of these? Give the size", pictures.is_unread):
            row = st.container(horizontal=True, vertical_alignment="bottom")
            for name, side in zip(("Height", "Width"), source.chosen.layout.shape, strict=True):
                row.number_input(
                    name, 1, LONGEST_SIDE, min(side, LONGEST_SIDE), key=f"{name}-{token}", width=160
                )
            row.button("Read at this size", on_click=_resize, args=(token,))
    uploads.show_refusals(CHOICE)


def _choose(place: int) -> None:
    if source := _source():
        with uploads.refusable(CHOICE):
            _read_as(replace(source, chosen=source.readings[place]))


def _resize(token: str) -> None:
    if source := _source():
        with uploads.refusable(CHOICE):
            shape = st.session_state[f"Height-{token}"], st.session_state[f"Width-{token}"]
            readings = readings_of(source.variables, shape)
            _read_as(ArraySource(source.variables, readings, readings[0]))


def _read_as(source: ArraySource) -> None:
    own_set.start_over(proposal_for(of_arrays(source)))


def _source() -> ArraySource | None:
    proposal = own_set.proposal()
    return proposal.pictures.source if proposal else None
