"""Show one card for each built-in set."""

from functools import partial
from typing import Any

import streamlit as st

from pages.data import card_view
from pages.server import network
from pages.shell import download_dialog, drawing, set_picker, url_state
from pages.shell.progress import preparing
from pca_core import InputError
from pca_core.datasets import BUILT_IN, is_here
from pca_core.datasets.published import Published
from pca_core.datasets.reduced import reduced_size
from pca_core.runtime import hosting

COLUMNS = 4


def show() -> None:
    names = list(BUILT_IN)
    gaps = {}
    if hosted := hosting.options.dataset:
        places = st.container(border=True).columns(3, vertical_alignment="center")
        for block, place in zip(
            [*card_view.hosted(hosted), partial(_use_button, hosted.name)], places, strict=True
        ):
            drawing.show([block], place)
    cards = st.container(key="set-cards")
    for start in range(0, len(names), COLUMNS):
        for name, column in zip(names[start:], cards.columns(COLUMNS, border=True), strict=False):
            with column:
                gaps[name] = _card(name)
    # Last, because the first visitor waits a moment for each set to be read.
    for name, gap in gaps.items():
        if is_here(name):
            try:
                with gap.container(), preparing():
                    samples = card_view.samples(name)
                gap.html(samples)
            except InputError:
                gap.html(card_view.no_samples("The copy here is damaged"))
                st.session_state.setdefault("damaged-sets", set()).add(name)
    if wanted := st.session_state.pop("wanted-set", None):
        entry = BUILT_IN[wanted]
        assert isinstance(entry.source, Published)
        download_dialog.dialog(entry.title, entry.source, lambda: _use_new_copy(wanted))


def _card(name: str) -> Any:
    """Returns the place for the sample images."""
    entry = BUILT_IN[name]
    here = is_here(name)
    st.markdown(f"**{entry.title}**")
    gap = st.empty()
    gap.html(card_view.no_samples("" if here else "Not on this machine yet"))
    drawing.show([card_view.about(name)])
    with st.container(horizontal=True, vertical_alignment="center"):
        if here and name not in st.session_state.get("damaged-sets", ()):
            _use_button(name)
        elif network.is_local_visitor():
            st.button("Download", key=f"download-{name}", on_click=_want, args=(name, True))
            st.button("I have it", key=f"have-{name}", on_click=_want, args=(name, False))
        else:
            download_dialog.leave_to_the_host(name)
    drawing.show([card_view.terms(name)])
    return gap


def _use_button(name: str) -> None:
    if set_picker.current().name == name:
        st.button("In use", key=f"use-{name}", icon=":material/check:", disabled=True)
    else:
        st.button("Use", key=f"use-{name}", on_click=set_picker.use, args=(name,))
    if name in BUILT_IN and (heights := sorted(BUILT_IN[name].reduced_heights)):
        st.selectbox(
            "Size at which it is fitted",
            heights,
            heights.index(set_picker.height(name)),
            lambda height: "at {} × {}".format(*reduced_size(name, height)),
            key=f"size-{name}",
            on_change=lambda: url_state.choices().remember(
                "size", st.session_state[f"size-{name}"]
            ),
            label_visibility="collapsed",
            filter_mode=None,
        )


def _want(name: str, by_download: bool) -> None:
    st.session_state["wanted-set"] = name
    download_dialog.want(by_download)


def _use_new_copy(name: str) -> None:
    st.session_state.get("damaged-sets", set()).discard(name)
    set_picker.use(name)
