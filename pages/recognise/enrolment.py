"""The photos by which a visitor has asked to be known. They stay in the visitor's locker."""

import numpy as np
import streamlit as st

from pages.server import budget
from pages.shared import inline, uploads, visitor_photo
from pages.shared.text import plain
from pages.shared.visitor_photo import enrolled, has_given_any, in_frame
from pca_core import InputError
from pca_core.arrays import Pixels
from pca_core.images import photos
from pca_core.images.placement import Frame

UPLOAD, MOST = "enrol-upload", 8
NO_FACE = "No face was found. Try a photo that looks at the camera."


def ask(frame: Frame) -> Pixels:
    """Show the controls, and return the enrolled faces in the set's frame, (n, h, w)."""
    st.markdown(f"**1. Enrol yourself**, with up to {MOST} photos.")
    had_any = has_given_any()
    st.session_state.setdefault("enrol-refusals", []).extend(_receive())
    if has_given_any() and not had_any:
        st.rerun()  # the page's default set is now the aligned one
    with st.container(horizontal=True, vertical_alignment="center", key="enrol-bar"):
        st.file_uploader(
            "Photos to enrol",
            accept_multiple_files=True,
            key=uploads.key(UPLOAD),
            max_upload_size=photos.MAX_BYTES // 2**20,
            label_visibility="collapsed",
            width=215,
        )
        st.button(
            "Forget these photos", on_click=visitor_photo.forget_enrolled, disabled=not enrolled()
        )
    faces = np.array([in_frame(photo, frame) for photo in enrolled()], np.uint8)
    with st.container():
        for refusal in st.session_state.pop("enrol-refusals"):
            st.warning(plain(refusal))
        if len(faces):
            cells = [inline.picture(face, "A photo that you enrolled") for face in faces]
            st.html(inline.row(cells, "enrolled"))
    return faces


def _receive() -> list[str]:
    try:
        files = uploads.take(UPLOAD)
    except InputError as error:
        return [str(error)]
    refusals = []
    for file in files:
        if len(enrolled()) == MOST:
            refusals.append(f"Only {MOST} photos can be enrolled, so the rest were left out.")
            break
        try:
            if (photo := visitor_photo.read(file)).faces:
                budget.keep("enrolled", [*enrolled(), photo])
            else:
                refusals.append(f"{file.name}: {NO_FACE}")
        except InputError as error:
            refusals.append(str(error))
    return refusals
