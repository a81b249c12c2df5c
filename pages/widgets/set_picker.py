"""The data set that a visitor has chosen."""

import streamlit as st

from pages.widgets import address
from pages.widgets.text import plain
from pca_core import Dataset, InputError
from pca_core.cache import cached_dataset, cached_model
from pca_core.datasets import BUILT_IN

DEFAULT = "orl"
KEY = "set-picker"


def choose() -> Dataset:
    """Show the picker. A set that cannot be loaded leaves the previous one in place."""
    previous = st.session_state["dataset"].name if "dataset" in st.session_state else DEFAULT
    name = st.session_state.get(KEY) or address.recall("set", BUILT_IN, DEFAULT)
    # Always in the page, so that what follows keeps its place, and its state, without a message.
    notice = st.container()
    try:
        dataset = _prepare(name)
    except InputError as error:
        notice.warning(plain(str(error)))
        dataset = _prepare(previous)

    st.session_state["dataset"] = dataset
    st.session_state[KEY] = dataset.name
    st.selectbox(
        "Data set",
        list(BUILT_IN),
        format_func=lambda name: BUILT_IN[name].title,
        key=KEY,
        label_visibility="collapsed",
        filter_mode=None,
    )
    address.keep("set", dataset.name)
    return dataset


def current() -> Dataset:
    return st.session_state["dataset"]


def _prepare(name: str) -> Dataset:
    with st.spinner("Finding the eigenfaces…"):
        dataset = cached_dataset(name)
        cached_model(dataset)
    return dataset
