"""The data set that a visitor has chosen."""

import streamlit as st

from pages.widgets import address
from pages.widgets.text import plain
from pca_core import Dataset, InputError
from pca_core.cache import cached_dataset, cached_model
from pca_core.datasets import BUILT_IN

DEFAULT = "orl"
KEY = "set-picker"


def choose(aligned: bool) -> Dataset:
    """Show the picker. A set that cannot be loaded leaves the previous one in place.

    A page that wants `aligned` faces has the aligned copy of ORL as its default.
    """
    default = "orl-aligned" if aligned else DEFAULT
    # None stands for each page's own default, and so does choosing the default of Explore.
    if "set" not in st.session_state:
        linked = address.recall("set", BUILT_IN, default)
        st.session_state["set"] = None if linked == default else linked
    name = st.session_state["set"] or default
    # Always in the page, so that what follows keeps its place, and its state, without a message.
    notice = st.container()
    try:
        dataset = _prepare(name)
    except InputError as error:
        notice.warning(plain(str(error)))
        st.session_state["set"] = st.session_state.get("previous-set")
        dataset = _prepare(st.session_state["set"] or default)

    st.session_state["dataset"] = dataset
    st.session_state[KEY] = dataset.name
    st.selectbox(
        "Data set",
        list(BUILT_IN),
        format_func=lambda name: BUILT_IN[name].title,
        key=KEY,
        on_change=_picked,
        args=(default,),
        label_visibility="collapsed",
        filter_mode=None,
    )
    address.keep("set", dataset.name)
    return dataset


def current() -> Dataset:
    return st.session_state["dataset"]


def _picked(default: str) -> None:
    name = st.session_state[KEY]
    st.session_state["previous-set"] = st.session_state.get("set")
    st.session_state["set"] = None if name == default == DEFAULT else name


def _prepare(name: str) -> Dataset:
    with st.spinner("Finding the eigenfaces…"):
        dataset = cached_dataset(name)
        cached_model(dataset)
    return dataset
