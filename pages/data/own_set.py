"""Taking a visitor's files, and saying what was understood. It all stays in their locker."""

import secrets

import numpy as np
import streamlit as st

from pages.browser.naming import counted
from pages.server import budget, session_store
from pages.shared import set_picker, uploads
from pages.shared.progress import progress_bar
from pages.shared.text import plain
from pca_core import InputError
from pca_core.images.archives import MAX_UNPACKED_BYTES, MAX_UPLOADED_BYTES, Upload
from pca_core.importing import limits
from pca_core.importing.album import Album, Skipped
from pca_core.importing.reading import read_album
from pca_core.importing.subjects import natural_order

FILES, FOLDER = "set-files", "set-folder"
MOST_LISTED = 200
LIMITS = (
    f"Up to {MAX_UPLOADED_BYTES // 2**20} MB uploaded, {MAX_UNPACKED_BYTES // 2**30} GB unpacked, "
    f"{limits.MAX_PHOTOS:,} photos or {limits.MAX_ROWS:,} rows in an array, and "
    f"{limits.MAX_FIT_BYTES // 2**30} GB of memory for the fit. Your set stays in memory on the "
    "machine that runs this app, for you alone, until you close or reload the page."
)
LAYOUTS = {
    "A folder for each person": "class.zip\n  Ada/IMG_0412.HEIC\n  Ada/IMG_0413.HEIC\n  Bo/1.jpg",
    "Or names with numbers": "ada_1.jpg\nada_2.jpg\nbo (1).png\nbo (2).png",
    "Or an array": 'np.savez("faces.npz",\n  images=stack,  # (n, h, w)\n  subject=names,\n)',
}


def ask() -> Album | None:
    """The upload controls. Files that are refused leave the last album in place."""
    controls = st.container()
    try:
        if files := [file for name in (FILES, FOLDER) for file in uploads.contents(name)]:
            _read(files)
    except InputError as error:
        st.warning(plain(str(error)))
    uploads.discard(FILES)
    uploads.discard(FOLDER)
    with controls:
        left, right = st.columns(2)
        label = "Photos, a zip or tar archive, or a .npy or .npz stack"
        left.file_uploader(label, accept_multiple_files=True, key=uploads.key(FILES))
        right.file_uploader(
            "Or a folder", accept_multiple_files="directory", key=uploads.key(FOLDER)
        )
        share = budget.for_each() // budget.MB
        st.caption(f"{LIMITS} All that you give may take {share:,} MB there.")
    return session_store.things().get("album")


def show_layouts() -> None:
    for column, (title, layout) in zip(st.columns(len(LAYOUTS)), LAYOUTS.items(), strict=True):
        column.markdown(f"**{title}**")
        column.code(layout, language=None)
    st.caption("Before you use other people’s photos, ask them.")


def show_understood(album: Album) -> None:
    subjects = album.labels.get("subject", np.array([]))
    people = sorted(
        zip(*np.unique(subjects.astype(str), return_counts=True), strict=True),
        key=lambda person: natural_order(person[0]),
    )
    who = f" of {counted(len(people), 'subject')}" if people else ""
    st.markdown(f"**{counted(len(album), 'image')}{who}.** {plain(album.understood)}")
    if people:
        names = [f"{name} ({count:,})" for name, count in people[:MOST_LISTED]]
        more = [f"and {len(people) - MOST_LISTED:,} more"] if len(people) > MOST_LISTED else []
        st.container(key="people").text(" · ".join(names + more))
    show_skipped(album.skipped, "skipped")


def show_skipped(skipped: Skipped, what: str) -> None:
    if skipped:
        with st.expander(f"{counted(len(skipped), 'file')} {what}", expanded=len(skipped) <= 3):
            st.text("\n".join(f"{name}: {reason}" for name, reason in skipped))


def forget() -> None:
    for thing in ("album", "left-out"):
        session_store.things().pop(thing, None)
    set_picker.forget_own()


def _read(files: list[Upload]) -> None:
    with progress_bar("Reading photo {} of {}") as report:
        budget.keep("album", read_album(files, report, budget.check))
    session_store.things()["left-out"] = None
    st.session_state["album-token"] = secrets.token_hex(4)
