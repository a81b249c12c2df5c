"""The photos by which a visitor has asked to be known. They stay in the visitor's session."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from pages.server import budget, session_store
from pages.shared import inline, uploads, visitor_photo
from pages.shared.blocks import Box, View, caption, html
from pages.shared.photo import Photo, read_photo
from pca_core import Dataset, InputError
from pca_core.images.archives import Upload
from pca_core.images.photos import MAX_BYTES
from pca_core.images.placement import Frame

UPLOAD, CAMERA, MOST, ENOUGH = "enrol-upload", "enrol-camera", 8, 3
TOO_MANY = f"Only {MOST} photos can be enrolled, so the rest were left out."
MORE = (
    f"It will know you better from {ENOUGH} photos or more: smile, turn a little, or change the "
    "light."
)
FROM_CAMERA = {"freeze": "Enrol: send this frame", "hint": "Change a little for each frame."}


def photos() -> list[Photo]:
    return session_store.things().get("enrolled", [])


def receive() -> None:
    def keep_each(files: list[Upload]) -> None:
        for file in files:
            if len(photos()) == MOST:
                raise InputError(TOO_MANY)
            with uploads.refusable(UPLOAD, f"{file.name}: "):
                _keep(read_photo(file.content, budget.check))

    uploads.receive_all(UPLOAD, keep_each)


def ask(dataset: Dataset, frame: Frame) -> View:
    yield f"**1. Enrol yourself**, with up to {MOST} photos."
    yield Box([_buttons], "enrol-bar", row="center")
    faces = [inline.picture(p.in_frame(frame).shown, "A photo that you enrolled") for p in photos()]
    row = [html(inline.row(faces, "enrolled"))] if faces else []
    more = [caption(MORE)] if 0 < len(faces) < ENOUGH else []
    camera = visitor_photo.viewfinder(CAMERA, dataset, _take_frame, staysOn=True, **FROM_CAMERA)
    yield Box([Box([partial(uploads.show_refusals, UPLOAD)]), Box(camera), *row, *more])


def _take_frame(message: dict[str, Any]) -> None:
    with uploads.refusable(UPLOAD):
        if len(photos()) == MOST:
            raise InputError(TOO_MANY)
        _keep(visitor_photo.frozen(message))


def _buttons() -> None:
    uploads.button(UPLOAD, "Photos to enrol", MAX_BYTES, several=True)
    st.button("Forget these photos", on_click=_forget, disabled=not photos())
    visitor_photo.camera_switch(CAMERA)


def _forget() -> None:
    session_store.forget("enrolled")
    st.session_state[CAMERA] = False  # a running part holds on to the last frame that it sent


def _keep(photo: Photo) -> None:
    if not photo.faces:
        raise InputError("No face was found. Try a photo that looks at the camera.")
    # A run that was interrupted leaves its files to the next, which must not enrol them twice.
    if not any(np.array_equal(photo.pixels, other.pixels) for other in photos()):
        budget.keep("enrolled", [*photos(), photo])
