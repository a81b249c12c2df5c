"""Keep each visitor's choices, and keep the address bar equal to them.

The server reads the link when a visitor arrives at a page. From then on the browser writes it,
because only the browser knows the face and k at every moment.
"""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from pages.browser import mounting
from pages.browser.parts import Parts
from pages.server import session_store
from pages.view.choices import HAS_PHOTO, MIRROR, OF_THE_DEVICE, Choices
from pages.view.feature import Feature

WHY_GONE = (
    "Uploads are deleted when the app restarts, or after a few minutes without a connection. "
    "Please upload again."
)


def choices() -> Choices:
    return st.session_state.setdefault("choices", Choices())


def begin(page: str) -> None:
    if st.session_state.get("page") != page:
        st.session_state["page"] = page
        link = st.query_params.to_dict()
        choices().unread = {name: link[name] for name in link if name not in OF_THE_DEVICE}
        choices().shows_link = bool(choices().unread)
        choices().latest.pop(MIRROR, None)  # a camera never starts by itself
    choices().latest[HAS_PHOTO] = "1" if _has_photo() else "0"
    choices().begin_run()


def publish(feature: Feature, uploads: Mapping[str, str]) -> None:
    """Write the link.

    `uploads` are those of every feature, whose loss a visitor is told of.
    """
    store = session_store.own()
    if gone := " and your ".join(words for name, words in uploads.items() if name in store.lost):
        st.toast(f"The app no longer has your {gone}. {WHY_GONE}", duration="infinite")
    store.lost = []
    while choices().notices:
        st.toast(choices().notices.pop(0), duration="long")
    options = {
        "choices": choices().link,
        "privateNames": choices().private_names,
        "visit": store.visit,
        "held": [name for name in uploads if store.things.get(name)],
        "steps": feature.steps,
        "canBeBare": feature.can_be_bare,
        "hasPhoto": _has_photo(),
        "page": st.session_state["page"],  # so that the parts start afresh on each
    }
    names = ["visit", "link", "embed", "save-figure", "chart-words", "photo-presence", "page-state"]
    handlers = {"reconnected": lambda _: None, "photo": _note_photo}
    mounting.mount(Parts("link", names, options=options, layout="link", handlers=handlers))


def _has_photo() -> bool:
    """Tell whether the browser holds a photo.

    The store knows, so that a reload opens on the right set.
    """
    return session_store.things().get("has-photo", False)


def _note_photo(message: dict[str, Any]) -> None:
    """Note that the browser has another photo, or none, and forget any crop of the old one."""
    session_store.things()["has-photo"] = bool(message["exists"])
    session_store.forget(session_store.CROP)
    if message.get("isNew"):
        choices().shows_link = False
    if choices().latest.get(MIRROR) == "1":
        choices().change({MIRROR: None})
