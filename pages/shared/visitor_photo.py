"""The photo that a visitor has brought. It lives in their session and nowhere else."""

import secrets
import threading
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from pages.browser.encoding import jpeg_of, text_of
from pages.server import budget, session_store
from pages.shared import uploads
from pages.shared.text import plain
from pca_core import InputError, load_photo
from pca_core.arrays import Pixels
from pca_core.faces.alignment import unaligned
from pca_core.faces.finder import find_faces
from pca_core.faces.sample import sample
from pca_core.images import photos
from pca_core.images.archives import Upload
from pca_core.images.placement import Frame, Placement, crop
from pca_core.runtime import hosting

PREVIEW_SIDE = 1024
UPLOAD, CAMERA = "photo-upload", "photo-camera"

# One photo at a time: that bounds the memory for decoding, and leaves a core for everybody else.
_turn = threading.Lock()


@dataclass(eq=False)
class Photo:
    pixels: Pixels
    faces: list[Placement]  # as found, largest first
    by_hand: Placement | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    measured: dict[Hashable, dict[str, object]] = field(default_factory=dict)  # one at most

    @property
    def placement(self) -> Placement:
        h, w = self.pixels.shape
        return self.by_hand or next(iter(self.faces), Placement(w / 2, h / 2, 0.6 * min(h, w)))

    @cached_property
    def preview(self) -> str:
        """A JPEG in base 64. It goes over the visitor's own socket, and so has no address."""
        return text_of(jpeg_of(self.pixels, longest_side=PREVIEW_SIDE))


def read(file: Upload) -> Photo:
    try:
        with _turn:
            pixels = load_photo(file.content)
            return Photo(pixels, find_faces(pixels))
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error


def current() -> Photo | None:
    return session_store.things().get("photo")


def enrolled() -> list[Photo]:
    """The photos by which Recognise knows this visitor."""
    return session_store.things().get("enrolled", [])


def has_given_any() -> bool:
    return bool(current() or enrolled())


def in_frame(photo: Photo, frame: Frame) -> Pixels:
    """The face as the set would show it, or if there is none, the whole photo."""
    if photo.faces or photo.by_hand:
        return crop(photo.pixels, photo.placement, frame)
    return unaligned(photo.pixels, frame)


def offer() -> None:
    """The controls for a photo, on a page that also works without one."""
    had_any = has_given_any()
    with st.container(horizontal=True, vertical_alignment="center", key="photo-bar"):
        ask()
    if has_given_any() and not had_any:
        st.rerun()  # the page's default set is now the aligned one
    with st.container():
        show_camera_and_refusal()
        if (photo := current()) and not photo.faces and not photo.by_hand:
            st.info("No face was found in your photo, so all of it is used.")
    st.caption(
        "Your photos stay in memory on the machine that runs this app, for you alone. "
        "With a photo, the default set is the aligned one, which suits new faces best."
    )


def stand_in() -> Photo:
    """The sample, as a photo that this visitor can adjust."""
    shared, photo = sample(), st.session_state.get("sample-photo")
    if photo is None or photo.pixels is not shared.photo:
        photo = st.session_state["sample-photo"] = Photo(shared.photo, shared.faces)
    return photo


def place(message: dict[str, Any] | None) -> None:
    """Take a placement that `live/parts/photo.js` has sent."""
    photo = current() or st.session_state.get("sample-photo")
    if message and photo and message["token"] == photo.token:
        photo.by_hand = Placement(*map(float, message["placement"]))


def forget_enrolled() -> None:
    session_store.things().pop("enrolled", None)


def forget() -> None:
    session_store.things().pop("photo", None)


def ask() -> None:
    """Buttons to give or forget a photo. One that cannot be read leaves the last in place."""
    _receive()
    st.file_uploader(
        "Your photo",
        key=uploads.key(UPLOAD),
        max_upload_size=photos.MAX_BYTES // 2**20,
        label_visibility="collapsed",
        width=215,
    )
    st.button("Forget my photo", on_click=forget, disabled=current() is None)
    st.toggle("Use the camera", key="camera-on")


def show_camera_and_refusal() -> None:
    if refusal := st.session_state.pop("photo-refusal", None):
        st.warning(plain(refusal))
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


def _receive() -> None:
    for control in (UPLOAD, CAMERA):
        try:
            for file in uploads.contents(control):
                budget.keep("photo", read(file))
                st.session_state["camera-on"] = False
        except InputError as error:
            st.session_state["photo-refusal"] = str(error)
        finally:
            uploads.discard(control)
