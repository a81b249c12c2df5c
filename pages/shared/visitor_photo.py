"""The photo that a visitor has brought. It lives in their session and nowhere else."""

from urllib.parse import urlsplit

import streamlit as st

from pages.server import budget, session_store
from pages.shared import uploads
from pages.shared.blocks import Block, Box, View, caption, info
from pages.shared.photo import Photo, read_photo
from pca_core.datasets import is_here
from pca_core.images import photos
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
    yield Box([buttons], "photo-bar", row="center")
    faceless = (photo := current()) and not photo.faces and not photo.by_hand
    note = [info("No face was found in your photo, so all of it is used.")] if faceless else []
    yield Box([camera_and_refusals, *note, *answer])
    yield caption(
        "Your photos stay in memory on the machine that runs this app, for you alone. "
        "With a photo, the default set is an aligned one, which suits new faces best."
    )


def buttons() -> None:
    uploads.button(UPLOAD, "Your photo", photos.MAX_BYTES)
    st.button(
        "Forget my photo", on_click=session_store.forget, args=("photo",), disabled=not current()
    )
    st.toggle("Use the camera", key="camera-on")


def camera_and_refusals() -> None:
    for control in (UPLOAD, CAMERA):
        uploads.show_refusals(control)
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
