"""Keeps each visitor's choices, and the address bar equal to them.

The server reads the link when a visitor arrives at a page. From then on the browser writes it,
because only the browser knows the face and k at every moment.
"""

import streamlit as st

from pages.browser import host
from pages.browser.parts import unseen
from pages.shared.choices import Choices


def choices() -> Choices:
    return st.session_state.setdefault("choices", Choices())


def begin(page: str) -> None:
    if st.session_state.get("page") != page:
        choices().unread, st.session_state["page"] = st.query_params.to_dict(), page
    choices().shown.clear()


def publish(private: bool) -> None:
    """Write the link. It names neither a visitor's own set nor its labels."""
    while choices().notices:
        st.toast(choices().notices.pop(0))
    unsaid = ("set", "colour", "pick-") if private else ()
    said = {name: value for name, value in choices().shown.items() if not name.startswith(unsaid)}
    host.mount(unseen("link", choices=said))
