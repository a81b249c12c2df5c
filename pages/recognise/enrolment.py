"""Enrol a visitor from the crops that they have sent, which stay in their store."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from pages.browser import finder_file
from pages.browser.parts import Parts
from pages.server import budget, session_store
from pages.shell import uploads
from pages.view import inline, on_device
from pages.view.blocks import Box, Columns, View, caption, heading, html
from pages.view.choices import Choices
from pages.view.crops import Crop
from pca_core import Dataset, InputError
from pca_core.datasets import aligned
from pca_core.images.placement import Frame

ENROLLED = "enrolled"
# The limit that keeps out other people at the visitor's camera holds for these faces only.
BESIDE_VISITORS = "orl-aligned"
ROUND = "enrolment-round"  # another one starts the part afresh, with its camera off
MOST = 8
ENOUGH = 3
TOO_MANY = f"Only {MOST} photos can be enrolled, so the rest were left out."
MORE = (
    f"It will know you better from {ENOUGH} photos or more: smile, turn a little, or change the "
    "light."
)
SWITCHED = (
    "While you are enrolled, this page uses the set *ORL, aligned*. It has also switched to the "
    "within-person method. Together, these are best at telling you apart from other people who "
    "use your camera."
)
FROM_CAMERA = {
    "freeze": "Take this frame",
    "hint": "Change a little for each frame.",
    "staysOn": True,
    "needsFace": True,
}
WHAT_IS_SENT = (
    "The recogniser runs in the app, so the buttons that say *send* give it the crop that you see. "
    "That stays in its memory, for you alone. The rest of the photo stays on this device."
)


def enrolled() -> list[Crop]:
    return session_store.things().get(ENROLLED, [])


def probe() -> Crop | None:
    return session_store.things().get(session_store.CROP)


def ask(dataset: Dataset, choices: Choices, frame: Frame) -> View:
    yield heading("Try it on yourself")
    steps = [_first_step(choices, frame), _second_step(dataset, choices, frame)]
    yield Columns(steps, gap="large")
    yield caption(WHAT_IS_SENT)


def _first_step(choices: Choices, frame: Frame) -> View:
    yield f"**1. Enrol yourself**, with up to {MOST} photos."
    # Always for the same set, so that the camera stays on when the first enrolment turns to it.
    options = on_device.reading(choices) | FROM_CAMERA
    options["frame"] = finder_file.frame(aligned.FRAME)
    options |= {"most": MOST, "tooMany": TOO_MANY, "round": st.session_state.get(ROUND)}
    yield Parts(
        "enrol", ["recognise/enrol"], options=options, layout="plain", handlers={"crops": _enrol}
    )
    yield Box([partial(uploads.show_refusals, ENROLLED)])
    faces = [
        inline.picture(c.in_frame(frame).shown, "A photo that you enrolled") for c in enrolled()
    ]
    if faces:
        yield html(inline.row(faces, "enrolled"))
        yield caption(SWITCHED)
        if len(faces) < ENOUGH:
            yield caption(MORE)
        yield partial(st.button, "Forget these photos", on_click=_forget)


def _second_step(dataset: Dataset, choices: Choices, frame: Frame) -> View:
    yield "**2. Give another photo** as the probe: of you, or of anything."
    yield on_device.picker(choices, dataset, frame)
    options = {"sent": sent.token if (sent := probe()) else None}
    yield Parts(
        "own",
        ["recognise/own-verdict"],
        options=options,
        layout="plain",
        handlers={"crop": _take_probe, "withdrawn": _withdraw_probe},
    )
    yield Box([partial(uploads.show_refusals, session_store.CROP)])


def _enrol(messages: list[Any]) -> None:
    for message in messages[: MOST + 1]:
        with uploads.refusable(ENROLLED):
            if len(enrolled()) == MOST:
                raise InputError(TOO_MANY)
            crop = Crop.read(message, budget.check)
            crop.check_face()
            if not any(np.array_equal(crop.pixels, other.pixels) for other in enrolled()):
                budget.admit(ENROLLED, [*enrolled(), crop])


def _take_probe(message: Any) -> None:
    with uploads.refusable(session_store.CROP):
        budget.admit(session_store.CROP, Crop.read(message, budget.check))


def _withdraw_probe(_: object) -> None:
    session_store.forget(session_store.CROP)


def _forget() -> None:
    session_store.forget(ENROLLED)
    st.session_state[ROUND] = st.session_state.get(ROUND, 0) + 1
