"""Let a visitor choose the data set, and remember their choice."""

from typing import Any

import streamlit as st

from pages.browser import naming, set_files
from pages.server import budget, collection, network, session_store
from pages.shell import drawing, url_state
from pages.shell.progress import preparing
from pages.view.blocks import Block, Box
from pages.view.choices import COLOUR
from pages.view.class_updates import updates
from pages.view.text import plain
from pca_core import Dataset, InputError
from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.datasets.published import MissingSetError
from pca_core.datasets.reduced import reduced, without_colour
from pca_core.runtime import hosting

DEFAULT = "orl"
OWN = "own"
KEY = "set-picker"
NOT_SHARED = "This link was made on somebody’s own set, which is private. You see another set."


def choose(own_default: str | None) -> Dataset:
    """Show the picker. A set that cannot be loaded leaves the previous one in place."""
    default = own_default or DEFAULT
    titles = {name: entry.title for name, entry in BUILT_IN.items()}
    if hosting.options.dataset:
        default = hosting.HOSTED
        titles[hosting.HOSTED] = naming.HOSTED_TITLE
    if shared := collection.running():
        titles[hosting.CLASS] = naming.CLASS_TITLE
        watcher = updates(shared.register)
    if own():
        titles[OWN] = naming.OWN_TITLE
    # None stands for each page's own default, and so does choosing the default of Explore.
    if "set" not in st.session_state:
        choices = url_state.choices()
        if choices.unread.get("set") == OWN and not own():
            if not session_store.own().lost:  # which has its own notice
                choices.notices.append(NOT_SHARED)
            for key in ("set", "face", "k"):
                choices.unread.pop(key, None)
        linked = choices.recall("set", titles.get, default)
        st.session_state["set"] = None if linked == default else linked

    # Always in the page, so that what follows keeps its place, and its state, without a message.
    notice = st.container(key="set-notices")
    last_resort = "orl-aligned" if own_default else DEFAULT
    for name in (st.session_state["set"], st.session_state.get("previous-set"), None, last_resort):
        try:
            with notice, preparing():
                dataset = _load(name if name in titles else default)
            dataset, switch = _in_chosen_kind(dataset)
            with st.spinner("Fitting the set…"):
                set_files.warm_up(dataset)
            break
        except MissingSetError:
            title = titles[name or default]
            remedy = "Get it on the Data page." if network.is_local_visitor() else ""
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
    if shared and dataset.name == hosting.CLASS:
        switch.append(watcher)
    drawing.show([Box(switch, "rgb")], notice)
    url_state.choices().remember("set", dataset.name)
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
    budget.admit("own-set", dataset)
    use(OWN)


def offer_default(primary: bool = False) -> None:
    """Offer the default set, as the way out of a set that a page cannot use."""
    look: Any = "primary" if primary else "secondary"
    name = DEFAULT if hosting.options.dataset else None
    st.button("Use the ORL faces", type=look, on_click=use, args=(name,))


def warm_up() -> None:
    set_files.warm_up(opening_set())


def opening_set() -> Dataset:
    return hosting.options.dataset or cached_dataset(DEFAULT)


def height(name: str) -> int:
    """Return the image height at which a large set is fitted."""
    heights = BUILT_IN[name].reduced_heights
    return int(
        url_state.choices().recall_text("size", "|".join(map(str, heights)), str(heights[0]))
    )


def _picked(default: str) -> None:
    name = st.session_state[KEY]
    use(None if name == default == DEFAULT else name)


def _load(name: str) -> Dataset:
    if name == OWN:
        return session_store.things()["own-set"]
    if name == hosting.CLASS and (shared := collection.running()):
        return shared.current()
    if name == hosting.HOSTED and hosting.options.dataset:
        return hosting.options.dataset
    with st.spinner("Reading the set…"):
        if heights := BUILT_IN[name].reduced_heights:
            url_state.choices().remember("size", height(name), heights[0])
            return reduced(name, height(name))
        return cached_dataset(name)


def _in_chosen_kind(dataset: Dataset) -> tuple[Dataset, list[Block]]:
    """Return the set in colour or in grey, as chosen, and the switch if the set has colour."""
    if not dataset.is_colour:
        return dataset, []
    switch = url_state.choices().toggle("Colour", COLOUR, default=True)
    return dataset if switch.value else without_colour(dataset), [switch]
