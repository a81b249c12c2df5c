"""The data set that a visitor has chosen."""

from typing import Any

import streamlit as st

from pages.browser import naming, set_files
from pages.server import budget, network, session_store
from pages.shared import url_state
from pages.shared.text import plain
from pca_core import Dataset, InputError
from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.datasets.published import MissingSetError
from pca_core.datasets.reduced import reduced
from pca_core.runtime import hosting

DEFAULT, OWN = "orl", "own"
KEY = "set-picker"
NOT_SHARED = "This link was made on somebody’s own set, which is private. You see another set."


def choose(aligned: bool) -> Dataset:
    """Show the picker. A set that cannot be loaded leaves the previous one in place.

    A page that wants `aligned` faces has the aligned copy of ORL as its default.
    """
    default = "orl-aligned" if aligned else DEFAULT
    titles = {name: entry.title for name, entry in BUILT_IN.items()}
    if hosting.choices.dataset:
        default, titles[hosting.HOSTED] = hosting.HOSTED, naming.HOSTED_TITLE
    if own():
        titles[OWN] = naming.OWN_TITLE
    # None stands for each page's own default, and so does choosing the default of Explore.
    if "set" not in st.session_state:
        choices = url_state.choices()
        if choices.unread.get("set") == OWN and not own():
            choices.notices += [] if session_store.own().lost else [NOT_SHARED]
            for key in ("set", "face", "k"):
                choices.unread.pop(key, None)
        linked = choices.recall("set", titles.get, default)
        st.session_state["set"] = None if linked == default else linked

    # Always in the page, so that what follows keeps its place, and its state, without a message.
    notice = st.container()
    for name in (st.session_state["set"], st.session_state.get("previous-set"), None):
        try:
            dataset = _prepare(name if name in titles else default)
            break
        except MissingSetError:
            title = titles[name or default]
            remedy = "Get it on the Data page." if network.may_change_the_host() else ""
            notice.warning(f"*{title}* is not on this machine. {remedy}")
        except InputError as error:
            notice.warning(plain(str(error)))
    st.session_state["set"] = name if name in titles else None

    session_store.things()["dataset"] = dataset
    st.session_state[KEY] = dataset.name
    st.selectbox(
        "Data set",
        list(titles),
        format_func=titles.__getitem__,
        key=KEY,
        on_change=_picked,
        args=(default,),
        label_visibility="collapsed",
        filter_mode=None,
    )
    url_state.choices().keep("set", dataset.name)
    return dataset


def current() -> Dataset:
    return session_store.things()["dataset"]


def own() -> Dataset | None:
    return session_store.things().get("own-set")


def use(name: str | None) -> None:
    """Choose a set for the next run, or with None, each page's default."""
    st.session_state["previous-set"] = st.session_state.get("set")
    st.session_state["set"] = name


def use_own(dataset: Dataset) -> None:
    budget.keep("own-set", dataset)
    use(OWN)


def offer_default(primary: bool = False) -> None:
    """The way out of a set that a page cannot use."""
    look: Any = "primary" if primary else "secondary"
    name = DEFAULT if hosting.choices.dataset else None
    st.button("Use the ORL faces", type=look, on_click=use, args=(name,))


def warm_up() -> None:
    set_files.warm_up(opening_set())


def opening_set() -> Dataset:
    return hosting.choices.dataset or cached_dataset(DEFAULT)


def height(name: str) -> int:
    """At which a large set is fitted."""
    heights = BUILT_IN[name].reduced_heights
    return int(
        url_state.choices().recall_text("size", "|".join(map(str, heights)), str(heights[0]))
    )


def _picked(default: str) -> None:
    name = st.session_state[KEY]
    use(None if name == default == DEFAULT else name)


def _prepare(name: str) -> Dataset:
    with st.spinner("Fitting the set…"):
        if name == OWN:
            dataset = session_store.things()["own-set"]
        elif name == hosting.HOSTED and hosting.choices.dataset:
            dataset = hosting.choices.dataset
        elif heights := BUILT_IN[name].reduced_heights:
            dataset = reduced(name, height(name))
            url_state.choices().keep("size", height(name), heights[0])
        else:
            dataset = cached_dataset(name)
        set_files.warm_up(dataset)
    return dataset
