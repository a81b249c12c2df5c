"""The photo that a visitor has brought. It lives in their session and nowhere else."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.browser.parts import Parts
from pages.server import budget, session_store
from pages.shared import uploads
from pages.shared.blocks import Block, Box, View, caption, info
from pages.shared.on_device import in_browser
from pages.shared.photo import Photo, read_photo
from pca_core import Dataset
from pca_core.datasets import is_here
from pca_core.faces.alignment import find_frame
from pca_core.images import photos
from pca_core.images.placement import Placement

UPLOAD, CAMERA = "photo-upload", "photo-camera"
FREEZE = "Freeze: send this frame"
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
    uploads.receive(UPLOAD, _keep)


def offer(dataset: Dataset, *answer: Block) -> View:
    """The controls for a photo, on a page that also works without one."""
    switch = partial(camera_switch, CAMERA)
    yield Box([upload_button, forget_button, switch], "photo-bar", row="center")
    faceless = (photo := current()) and not photo.faces and not photo.by_hand
    note = [info("No face was found in your photo, so all of it is used.")] if faceless else []
    camera = viewfinder(CAMERA, dataset, take_frozen, freeze=FREEZE, hint="Look at the camera.")
    yield Box([refusals, Box(camera), *note, *answer])
    yield caption("Your photos stay in memory on the machine that runs this app, for you alone.")


def take_frozen(message: dict[str, Any], crop_was_shown: bool = False) -> None:
    st.session_state[CAMERA] = False
    with uploads.refusable(UPLOAD):
        budget.keep("photo", frozen(message, crop_was_shown))


def frozen(message: dict[str, Any], crop_was_shown: bool = False) -> Photo:
    """A frame from the camera, cut as the visitor saw it cut, or else at the outlined face."""
    photo = read_photo(base64.b64decode(message["jpeg"]), budget.check)
    outline = Placement(*map(float, message["placement"]))
    # On a slow device, the outline lags behind a moving head.
    nearest = min(photo.faces, key=lambda f: abs(f.centre - outline.centre), default=outline)
    photo.by_hand = outline if crop_was_shown else nearest
    return photo


def upload_button() -> None:
    uploads.button(UPLOAD, "Your photo", photos.MAX_BYTES)


def forget_button() -> None:
    st.button(
        "Forget my photo", on_click=session_store.forget, args=("photo",), disabled=not current()
    )


def refusals() -> None:
    uploads.show_refusals(UPLOAD)


def camera_switch(key: str) -> None:
    st.toggle("Mirror", key=key, help="Starts the camera. No picture is sent until you say so.")


def viewfinder(
    key: str, dataset: Dataset, take: Callable[[dict[str, Any]], object], **options: object
) -> View:
    """The mirror's camera, while the switch with this key is on."""
    if st.session_state.get(key) and (frame := find_frame(dataset)):
        handlers = {"frozen": lambda message: message and take(message)}
        options = in_browser(dataset, frame) | options
        yield Parts(key, ["viewfinder"], None, options, "viewfinder", handlers)


def _keep(content: bytes) -> None:
    budget.keep("photo", read_photo(content, budget.check))
    st.session_state[CAMERA] = False
