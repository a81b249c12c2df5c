"""Correcting what was understood of a visitor's files: the pictures, and who is who."""

from functools import partial

import streamlit as st

from pages.data import album_view, own_set
from pages.server import session_store
from pages.shell import drawing, uploads
from pages.view.text import plain
from pca_core.importing import people
from pca_core.importing.album import Album, ArraySource
from pca_core.importing.readings import readings_of
from pca_core.importing.stacks import album_of

CHOICE = "reading"
OFFERED = 4
LONGEST_SIDE = 10_000


def pictures(album: Album) -> None:
    if not (source := album.source):
        return
    others = [reading for reading in source.readings if reading is not source.chosen]
    offered = sorted([source.chosen, *others[: OFFERED - 1]], key=source.readings.index)
    for place, (reading, column) in enumerate(zip(offered, st.columns(OFFERED), strict=False)):
        with column.container(border=True, gap="xsmall"):
            drawing.show(album_view.reading_card(reading))
            in_use = reading is source.chosen and not album.is_unread
            label = "In use" if in_use else "Read it this way"
            choose = partial(_choose, source.readings.index(reading))
            st.button(label, key=f"use-reading-{place}", on_click=choose, disabled=in_use)
    if source.chosen.parts[0].values.ndim == 2:
        token = st.session_state.get("album-token")
        with st.expander("None of these? Give the size", album.is_unread):
            row = st.container(horizontal=True, vertical_alignment="bottom")
            for name, side in zip(("Height", "Width"), source.chosen.layout.shape, strict=True):
                row.number_input(
                    name, 1, LONGEST_SIDE, min(side, LONGEST_SIDE), key=f"{name}-{token}", width=160
                )
            row.button("Read at this size", on_click=_resize, args=(token,))
    uploads.show_refusals(CHOICE)


def who(album: Album) -> Album:
    """With the people that the visitor has chosen."""
    things = session_store.things()
    titles = [grouping.title for grouping in album.groupings]
    place = titles.index(things["who"]) if things.get("who") in titles else 0
    if album.is_in_doubt:
        st.warning(f"{plain(people.doubt(album))} **Which is right?** Choose below.")
    if len(titles) > 1:
        shown = [album_view.grouping_title(grouping) for grouping in album.groupings]
        place = st.selectbox(
            "Who is who",
            range(len(titles)),
            place,
            shown.__getitem__,
            key=f"who-{st.session_state.get('album-token')}-{len(album)}",
            filter_mode=None,
            width=620,
        )
    things["who"] = titles[place]
    return people.with_people(album, album.groupings[place])


def _choose(place: int) -> None:
    if source := _source():
        with uploads.refusable(CHOICE):
            own_set.keep(album_of(source.variables, source.readings, source.readings[place]))


def _resize(token: str) -> None:
    if source := _source():
        with uploads.refusable(CHOICE):
            shape = st.session_state[f"Height-{token}"], st.session_state[f"Width-{token}"]
            readings = readings_of(source.variables, shape)
            own_set.keep(album_of(source.variables, readings, readings[0]))


def _source() -> ArraySource | None:
    album = own_set.album()
    return album.source if album else None
