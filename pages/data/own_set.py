"""Taking a visitor's files. They stay in the visitor's session."""

import secrets

import streamlit as st

from pages.server import budget, session_store
from pages.shell import uploads
from pages.shell.progress import progress_bar
from pca_core.images.archives import MAX_UNPACKED_BYTES, MAX_UPLOADED_BYTES, Upload
from pca_core.importing import joining, limits
from pca_core.importing.album import Album
from pca_core.importing.reading import read_album

FILES = "set-files"
FOLDER = "set-folder"
LIMITS = (
    f"Up to {MAX_UPLOADED_BYTES // 2**20} MB uploaded, {MAX_UNPACKED_BYTES // 2**30} GB unpacked, "
    f"{limits.MAX_PHOTOS:,} photos or {limits.MAX_ROWS:,} rows in an array, and "
    f"{limits.MAX_FIT_BYTES // 2**30} GB of memory for the fit. Your set stays in memory on the "
    "machine that runs this app, for you alone, until a few minutes after you close the page."
)
JOINING = (
    "Single photos, and one person’s folder or archive, join this set. Anything else replaces it."
)


def album() -> Album | None:
    return session_store.things().get("album")


def keep(new: Album) -> None:
    """Another album starts from its own defaults."""
    budget.keep("album", new)
    session_store.forget("recipe", "who", "left-out")
    st.session_state["album-token"] = secrets.token_hex(4)


def ask() -> None:
    """The upload controls. Files that are refused leave the last album in place."""
    left, right = (controls := st.container()).columns(2)
    for name in (FILES, FOLDER):
        uploads.receive_all(name, _read)
        uploads.show_refusals(name)
    label = "Photos, an archive, or a .mat, .npy, .npz or .csv file"
    left.file_uploader(label, accept_multiple_files=True, key=uploads.key(FILES))
    right.file_uploader("Or a folder", accept_multiple_files="directory", key=uploads.key(FOLDER))
    controls.caption(
        JOINING
        if album()
        else f"{LIMITS} All that you give may take {budget.for_each() // budget.MB:,} MB there."
    )


def forget() -> None:
    session_store.forget("album", "recipe", "who", "left-out", "fitted-with", "own-set")


def _read(files: list[Upload]) -> None:
    with progress_bar("Reading photo {} of {}") as report:
        earlier = album()
        new = read_album(files, report, budget.check, earlier)
    if earlier and new.copies is not earlier.copies and not joining.is_whole_set(new, files):
        budget.keep("album", joining.joined(earlier, new, files))
        session_store.forget("left-out")
    else:
        keep(new)
