"""Let a student give a face to the class, and take it back."""

from functools import partial
from typing import Any

import streamlit as st

from pages.browser import finder_file
from pages.browser.parts import Parts
from pages.collect.honest_view import honest_view
from pages.server import budget, collection
from pages.shell import uploads
from pages.view import inline, on_device, panels
from pages.view.blocks import Box, Columns, PageLink, View, heading, html, info
from pages.view.choices import Choices
from pages.view.crops import NOT_A_CROP, Crop
from pages.view.text import plain
from pca_core import InputError
from pca_core.collection.class_set import FRAME, ClassSet
from pca_core.collection.register import LONGEST_NICKNAME, MOST_EACH, Gift
from pca_core.images.channels import in_colour
from pca_core.runtime.hosting import CLASS

GIVING = "giving"
TAKEN = "taken-photo"  # the token of the last one, which the browser then forgets


def tab(shared: ClassSet, choices: Choices) -> View:
    own = shared.register.of(collection.owner())
    yield Columns([_offering(shared, choices), _given(shared, own)], gap="large")


def _offering(shared: ClassSet, choices: Choices) -> View:
    if not shared.register.is_open:
        yield info("The lecturer has closed the collection. You can still take a face back.")
        yield Box([partial(uploads.show_refusals, GIVING)])
        return
    yield f"Take or pick a photo of yourself, up to {MOST_EACH} in all."
    options = on_device.reading(choices)
    yield Parts("photo-picker", ["photo-picker", "photo-status"], options=options, layout="plain")
    yield Box([partial(uploads.show_refusals, GIVING)])
    offer = {
        "frame": finder_file.frame(FRAME),
        "longestNickname": LONGEST_NICKNAME,
        "taken": st.session_state.get(TAKEN),
        "hasGiven": bool(shared.register.of(collection.owner())),
    }
    yield Parts(
        "offer",
        ["collect/offer"],
        options=offer,
        layout="plain",
        handlers={"gift": partial(_give, shared)},
    )


def _give(shared: ClassSet, message: Any) -> None:
    with uploads.refusable(GIVING):
        crop = Crop.read(message, budget.check)
        if crop.pixels.shape[:2] != FRAME.size or crop.placement != FRAME.face:
            raise InputError(NOT_A_CROP)
        crop.check_face()
        nickname = str(message.get("nickname", ""))
        shared.register.give(collection.owner(), in_colour(crop.pixels), nickname)
        st.session_state[TAKEN] = crop.token


def _given(shared: ClassSet, own: list[Gift]) -> View:
    if own:
        yield heading("What you have given")
    for gift in own:
        state = "In the class" if gift.approved else "Waiting for the lecturer"
        take_back = partial(_take_back, shared, gift.token)
        back = partial(st.button, "Take it back", key=gift.token, on_click=take_back)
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
