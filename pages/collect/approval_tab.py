"""Let the lecturer approve and remove faces, and set the rules."""

from functools import partial

import streamlit as st

from pages.browser.encoding import jpeg_of, text_of
from pages.server import collection
from pages.view.blocks import Box, Download, View, caption, heading, html
from pages.view.text import plain
from pca_core import exports
from pca_core.collection.class_set import ClassSet
from pca_core.collection.register import Gift
from pca_core.exports.snippets import IMAGES_FILE

SHOWN = 24  # of those that wait; each takes a while to draw


def tab(shared: ClassSet) -> View:
    register = shared.register
    waiting = [gift for gift in register.gifts if not gift.approved]
    approved = register.approved
    make = (lambda: exports.images_npz(shared.current())) if len(approved) > 1 else None
    yield Box(
        [partial(_rules, shared), Download("Export the set", IMAGES_FILE, make)], row="center"
    )
    yield caption("Do not project this tab: it shows faces that you have not approved.")
    yield heading(f"Waiting: {len(waiting)}")
    if tokens := [gift.token for gift in waiting[:SHOWN]]:
        approve = partial(register.approve, collection.key(), *tokens)
        label = f"Approve these {len(tokens)}" if len(tokens) > 1 else "Approve this one"
        yield partial(
            st.button, label, key=f"all-{hash(tuple(tokens))}", on_click=approve, type="primary"
        )
    yield Box([_card(shared, gift) for gift in waiting[:SHOWN]], "class-cards", "top")
    yield heading(f"In the class: {len(approved)}")
    yield partial(st.toggle, "Show them, to remove one", key="removing")
    if st.session_state.get("removing"):
        yield Box([_card(shared, gift) for gift in approved], "class-cards-approved", "top")


def _rules(shared: ClassSet) -> None:
    register = shared.register
    state = st.session_state
    state["class-open"], state["class-all"] = register.is_open, register.lets_all_through

    def change() -> None:
        register.set_rules(collection.key(), state["class-open"], state["class-all"])

    st.toggle("Open for new faces", key="class-open", on_change=change)
    st.toggle("Let all through", key="class-all", on_change=change)
    with st.popover("Clear"):
        tokens = [gift.token for gift in register.gifts]
        st.button("Remove every face", on_click=_remove, args=(shared, *tokens))


def _card(shared: ClassSet, gift: Gift) -> Box:
    def buttons() -> None:
        if not gift.approved:
            approve = partial(shared.register.approve, collection.key(), gift.token)
            st.button("Approve", key=f"approve-{gift.token}", on_click=approve)
        st.button("Remove", key=f"remove-{gift.token}", on_click=_remove, args=(shared, gift.token))

    picture = f'<img alt="A face" src="data:image/jpeg;base64,{text_of(jpeg_of(gift.crop))}">'
    return Box(
        [html(picture), caption(plain(gift.nickname) or "No nickname"), buttons], gap="xsmall"
    )


def _remove(shared: ClassSet, *tokens: str) -> None:
    shared.register.remove(collection.key(), *tokens)
    collection.forget_withdrawn(shared)
