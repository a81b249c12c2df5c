"""The built-in sets, a card each."""

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.server import network
from pages.shared import download_dialog, inline, set_picker, url_state
from pages.shared.text import plain
from pca_core import InputError
from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.datasets.published import Published
from pca_core.datasets.reduced import reduced_size
from pca_core.runtime.cache import shared

COLUMNS, SAMPLES = 4, 4


def show() -> None:
    names, gaps = list(BUILT_IN), {}
    for start in range(0, len(names), COLUMNS):
        for name, column in zip(names[start:], st.columns(COLUMNS, border=True), strict=False):
            with column:
                gaps[name] = _card(name)
    # Last, because the first visitor waits a moment for each set to be read.
    for name, gap in gaps.items():
        if _is_here(name):
            try:
                gap.html(_samples(name))
            except InputError:
                gap.html(inline.row([inline.gap("The copy here is damaged")], "samples"))
                st.session_state.setdefault("damaged-sets", set()).add(name)
    if wanted := st.session_state.pop("wanted-set", None):
        entry = BUILT_IN[wanted]
        assert isinstance(entry.source, Published)
        download_dialog.dialog(entry.title, entry.source, lambda: _use_new_copy(wanted))


def _card(name: str) -> DeltaGenerator:
    """Returns the place for the sample images."""
    entry, here = BUILT_IN[name], _is_here(name)
    count, h, w = entry.shape
    st.markdown(f"**{entry.title}**")
    gap = st.empty()
    gap.html(inline.row([inline.gap("" if here else "Not on this machine yet")], "samples"))
    with st.container(key=f"about-{name}", gap=None):
        st.markdown(entry.good_for)
        st.caption(f"{count:,} images of {h} × {w}. Labels: {', '.join(entry.labels)}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        if here and name not in st.session_state.get("damaged-sets", ()):
            _use_button(name)
        elif network.may_change_the_host():
            st.button("Download", key=f"download-{name}", on_click=_want, args=(name, True))
            st.button("I have it", key=f"have-{name}", on_click=_want, args=(name, False))
        else:
            download_dialog.leave_to_the_host(name)
    st.container(key=f"terms-{name}").caption(plain(f"{entry.credit} Terms: {entry.terms}"))
    return gap


def _use_button(name: str) -> None:
    if set_picker.current().name == name:
        st.button("In use", key=f"use-{name}", icon=":material/check:", disabled=True)
    else:
        st.button("Use", key=f"use-{name}", on_click=set_picker.use, args=(name,))
    if heights := sorted(BUILT_IN[name].reduced_heights):
        st.selectbox(
            "Size at which it is fitted",
            heights,
            heights.index(set_picker.height(name)),
            lambda height: "at {} × {}".format(*reduced_size(name, height)),
            key=f"size-{name}",
            on_change=lambda: url_state.remember("size", str(st.session_state[f"size-{name}"])),
            label_visibility="collapsed",
            filter_mode=None,
        )


def _is_here(name: str) -> bool:
    source = BUILT_IN[name].source
    return not isinstance(source, Published) or source.is_here()


@shared.remember
def _samples(name: str) -> str:
    images = cached_dataset(name).images
    chosen = images[np.random.default_rng(3).choice(len(images), SAMPLES, replace=False)]
    alt = f"A sample from {BUILT_IN[name].title}"
    return inline.row([inline.picture(image, alt) for image in chosen], "samples")


def _want(name: str, by_download: bool) -> None:
    st.session_state["wanted-set"] = name
    download_dialog.want(by_download)


def _use_new_copy(name: str) -> None:
    st.session_state.get("damaged-sets", set()).discard(name)
    set_picker.use(name)
