"""The photo that a visitor has brought. It lives in their session and nowhere else."""

import base64
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from pages.server import budget, session_store
from pages.shared import uploads
from pages.shared.blocks import Block, Box, View, caption, info
from pages.shared.photo import Photo, read_photo
from pca_core.datasets import is_here
from pca_core.images import photos
from pca_core.images.placement import Placement
from pca_core.runtime import hosting

UPLOAD, CAMERA = "photo-upload", "photo-camera"
LONDON = "london-aligned"


def current() -> Photo | None:
    return session_store.things().get("photo")


def best_set() -> str:
    """For faces from outside."""
    return LONDON if is_here(LONDON) else "orl-aligned"


def set_if_given() -> str | None:
    """Enrolled photos count too."""
    return best_set() if current() or session_store.things().get("enrolled") else None


def receive() -> None:
    """One that cannot be read leaves the last in place."""
    for control in (UPLOAD, CAMERA):
        uploads.receive(control, _keep)


def offer(*answer: Block) -> View:
    """The controls for a photo, on a page that also works without one."""
    switch = partial(st.toggle, "Use the camera", key="camera-on")
    yield Box([upload_button, forget_button, switch], "photo-bar", row="center")
    faceless = (photo := current()) and not photo.faces and not photo.by_hand
    note = [info("No face was found in your photo, so all of it is used.")] if faceless else []
    yield Box([refusals, _camera, *note, *answer])
    yield caption(
        "Your photos stay in memory on the machine that runs this app, for you alone. "
        "With a photo, the default set is an aligned one, which suits new faces best."
    )


def take_frozen(message: dict[str, Any]) -> None:
    """A frame from the mirror, cut where the visitor saw it cut."""
    with uploads.refusable(CAMERA):
        photo = read_photo(base64.b64decode(message["jpeg"]), budget.check)
        photo.by_hand = Placement(*map(float, message["placement"]))
        budget.keep("photo", photo)


def upload_button() -> None:
    uploads.button(UPLOAD, "Your photo", photos.MAX_BYTES)


def forget_button() -> None:
    st.button(
        "Forget my photo", on_click=session_store.forget, args=("photo",), disabled=not current()
    )


def refusals() -> None:
    for control in (UPLOAD, CAMERA):
        uploads.show_refusals(control)


def _camera() -> None:
    if not st.session_state["camera-on"]:
        return
    page = urlsplit(st.context.url or "")
    if page.scheme == "https" or hosting.is_loopback(page.hostname or ""):
        st.camera_input("Look at the camera", key=uploads.key(CAMERA), resolution="720p", width=480)
    else:
        st.info(
            "Browsers allow the camera only on localhost or over HTTPS. "
            "Choose **Upload** instead: on a phone, it can open the camera."
        )


def _keep(content: bytes) -> None:
    budget.keep("photo", read_photo(content, budget.check))
    st.session_state["camera-on"] = False
