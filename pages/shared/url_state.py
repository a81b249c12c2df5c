"""Keeps each visitor's choices, and the address bar equal to them.

The server reads the link when a visitor arrives at a page. From then on the browser writes it,
because only the browser knows the face and k at every moment.
"""

import streamlit as st

from pages.browser import host
from pages.browser.parts import Parts
from pages.server import session_store
from pages.shared.choices import Choices
from pca_core import Dataset
from pca_core.runtime.hosting import FOR_ALL

WHY_GONE = "Uploads go when the app restarts, or after minutes without a connection. Upload again."


def choices() -> Choices:
    return st.session_state.setdefault("choices", Choices())


def begin(page: str) -> None:
    if st.session_state.get("page") != page:
        choices().unread, st.session_state["page"] = st.query_params.to_dict(), page
    choices().shown.clear()


def publish(dataset: Dataset | None) -> None:
    """Write the link. It says that a set is the visitor's own, but names none of its labels."""
    store = session_store.own()
    if store.lost:
        gone = " and your ".join(store.lost)
        st.toast(f"The app no longer has your {gone}. {WHY_GONE}", duration="infinite")
        store.lost = []
    while choices().notices:
        st.toast(choices().notices.pop(0), duration="long")
    private = dataset and dataset.private and dataset.name not in FOR_ALL
    unsaid = ("colour", "pick-") if private else ()
    said = {name: value for name, value in choices().shown.items() if not name.startswith(unsaid)}
    options = {"choices": said, "visit": store.visit, "held": session_store.held()}
    options["page"] = st.session_state["page"]  # so that the part starts afresh on each
    host.mount(
        Parts(
            "link",
            ["visit", "link", "save-figure"],
            None,
            options,
            "link",
            {"reconnected": lambda _: None},
        )
    )
