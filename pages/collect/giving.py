"""A student's side: giving a face, and taking it back."""

from functools import partial

import streamlit as st

from pages.collect.honest_view import honest_view
from pages.server import collection, session_store
from pages.shared import inline, panels, uploads, visitor_photo
from pages.shared.blocks import Box, Columns, PageLink, View, caption, heading, html, info, warning
from pages.shared.text import plain
from pca_core.collection.class_set import FRAME, ClassSet
from pca_core.collection.register import LONGEST_NICKNAME, MOST_EACH, Gift
from pca_core.runtime.hosting import CLASS

GIVING = "giving"
STATEMENT = (
    "**Everyone here can see and save this crop,** and the lecturer can export the whole set. "
    "Only the crop and the nickname are shared. You can take them back at any time, and they go "
    "when the app stops."
)
NO_FACE = (
    "No face was found in this photo, so it cannot be added. Try one that looks at the camera."
)


def tab(shared: ClassSet) -> View:
    own = shared.register.of(collection.owner())
    yield Columns([_offering(shared), _given(shared, own)], gap="large")


def _offering(shared: ClassSet) -> View:
    if not shared.register.is_open:
        yield info("The lecturer has closed the collection. You can still take a face back.")
        return
    yield f"Take or pick a photo of yourself, up to {MOST_EACH} in all."
    yield Box([visitor_photo.upload_button], "photo-bar", row="center")
    yield Box([visitor_photo.refusals, partial(uploads.show_refusals, GIVING)])
    if not (photo := visitor_photo.current()):
        yield caption("Nothing is shared yet. Every page works without giving a face.")
    elif not photo.faces:
        yield warning(NO_FACE)
    else:
        crop = inline.picture(photo.in_frame(FRAME).shown, "Your crop")
        yield Box(
            [html(inline.row([crop], "class-crop")), Box([STATEMENT])], "class-offer", "center"
        )
        yield partial(_form, shared, photo.token)


def _form(shared: ClassSet, token: str) -> None:
    with st.form("give", border=False, enter_to_submit=False):
        st.text_input("Nickname (optional)", key="nickname", max_chars=LONGEST_NICKNAME)
        st.form_submit_button(
            "Add my face to the class", None, _give, (shared, token), type="primary"
        )


def _give(shared: ClassSet, token: str) -> None:
    photo = visitor_photo.current()
    if photo and photo.token == token:  # the one that was on show
        with uploads.refusable(GIVING):
            crop, nickname = photo.in_frame(FRAME).shown, st.session_state["nickname"]
            shared.register.give(collection.owner(), crop, nickname)
            session_store.forget("photo")


def _given(shared: ClassSet, own: list[Gift]) -> View:
    if own:
        yield heading("What you have given")
    for gift in own:
        state = "In the class" if gift.approved else "Waiting for the lecturer"
        back = partial(
            st.button, "Take it back", gift.token, None, _take_back, (shared, gift.token)
        )
        picture = html(
            inline.row([inline.picture(gift.crop, "A crop that you gave")], "class-gift")
        )
        words = Box([f"{state}. {plain(gift.nickname)}", back], gap="xsmall")
        yield Box([picture, words], f"class-gift-{gift.token}", "center")
    if any(gift.approved for gift in own):
        yield partial(st.toggle, "Rebuild me from everybody else", key="honest")
        if st.session_state.get("honest"):
            yield from panels.explaining(honest_view(shared, collection.owner()))
    if len(shared.register.approved) > 1:
        yield PageLink("Explore the class", "explore", "arrow_forward", {"set": CLASS})


def _take_back(shared: ClassSet, token: str) -> None:
    shared.register.take_back(collection.owner(), token)
    collection.forget_withdrawn(shared)
