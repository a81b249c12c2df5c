"""Take a visitor's files, and keep them in that visitor's store."""

import secrets
from dataclasses import dataclass, replace

import streamlit as st

from pages.server import budget, session_store
from pages.shell import uploads
from pages.shell.progress import progress_bar
from pages.view.text import plain
from pca_core import InputError
from pca_core.images.archives import MAX_UNPACKED_BYTES, MAX_UPLOADED_BYTES, Upload
from pca_core.importing import limits
from pca_core.importing.apply.adding import added
from pca_core.importing.apply.corrections import Corrections
from pca_core.importing.propose.proposal import Proposal, propose
from pca_core.importing.read.files import Contents, read_files

FILES = "set-files"
FOLDER = "set-folder"
LIMITS = (
    f"Up to {MAX_UPLOADED_BYTES // 2**20} MB uploaded, {MAX_UNPACKED_BYTES // 2**30} GB unpacked, "
    f"{limits.MAX_PHOTOS:,} photos or {limits.MAX_ROWS:,} rows in an array, and "
    f"{limits.MAX_FIT_BYTES // 2**30} GB of memory for the fit. Your set stays in memory on the "
    "machine that runs this app, for you alone, until a few minutes after you close the page."
)


@dataclass(frozen=True)
class Waiting:
    """An upload waits here until the visitor has said whether it adds to the set or replaces it."""

    name: str
    contents: Contents
    as_a_set: Proposal | None  # if it could stand alone


def proposal() -> Proposal | None:
    return session_store.things().get("proposal")


def corrections() -> Corrections:
    return session_store.things().get("corrections", Corrections())


def correct(new: Corrections) -> None:
    session_store.things()["corrections"] = new


def start_over(new: Proposal) -> None:
    """Take another proposal, which starts from its own defaults."""
    budget.admit("proposal", new)
    session_store.forget("recipe", "corrections", "left-out", "waiting")
    st.session_state["proposal-token"] = secrets.token_hex(4)


def ask() -> None:
    """Show the upload controls. Files that are refused leave the set as it is."""
    left, right = (controls := st.container()).columns(2)
    for name in (FILES, FOLDER):
        uploads.receive_all(name, _read)
        uploads.show_refusals(name)
    label = "Photos, an archive, or a .mat, .npy, .npz or .csv file"
    left.file_uploader(label, accept_multiple_files=True, key=uploads.key(FILES))
    right.file_uploader("Or a folder", accept_multiple_files="directory", key=uploads.key(FOLDER))
    if not proposal():
        each = budget.for_each() // budget.MB
        controls.caption(f"{LIMITS} Together, your uploads may take {each:,} MB of that memory.")
    elif waiting := session_store.things().get("waiting"):
        _ask_what_to_do(waiting)


def forget() -> None:
    session_store.forget(
        "proposal", "corrections", "waiting", "recipe", "left-out", "fitted-with", "own-set"
    )


def take_photos_apart() -> None:
    """Add the photos that the proposal has left out."""
    if (current := proposal()) and (apart := current.pictures.apart):
        skipped = [item for item in current.pictures.skipped if item[0] not in apart.files]
        pictures = replace(current.pictures, apart=None, skipped=skipped)
        with uploads.refusable(FILES):
            _add(replace(current, pictures=pictures), Contents(apart))


def _read(files: list[Upload]) -> None:
    with progress_bar("Reading photo {} of {}") as report:
        contents = read_files(files, report, budget.check)
    current = proposal()
    with st.spinner("Looking at the pictures…"):
        if not current or current.pictures.is_unread:
            start_over(propose(contents, claim=budget.check))
            return
        try:
            as_a_set = propose(contents, claim=budget.check)
        except InputError:
            as_a_set = None
            added(current, corrections(), contents, budget.check)  # or it is refused at once
    name = files[0].name if len(files) == 1 else f"{len(files):,} files"
    budget.admit("waiting", Waiting(name, contents, as_a_set))


def _ask_what_to_do(waiting: Waiting) -> None:
    with st.container(border=True):
        if waiting.as_a_set:
            count = len(waiting.as_a_set.album)
            st.markdown(
                f"**{plain(waiting.name)}**: add the {count:,} images, or replace your set?"
            )
        else:
            st.markdown(
                f"**{plain(waiting.name)}** is not a complete set. Do you want to add it to yours?"
            )
        row = st.container(horizontal=True)
        row.button("Add to my set", type="primary", on_click=_add_waiting)
        row.button("Replace my set", on_click=_replace, disabled=not waiting.as_a_set)
        row.button("Cancel", on_click=session_store.forget, args=("waiting",))


def _add_waiting() -> None:
    if (current := proposal()) and (waiting := session_store.things().get("waiting")):
        with uploads.refusable(FILES):
            _add(current, waiting.contents)
            session_store.forget("waiting")


def _add(current: Proposal, contents: Contents) -> None:
    budget.admit("proposal", added(current, corrections(), contents, budget.check))
    session_store.forget("left-out")


def _replace() -> None:
    if (waiting := session_store.things().get("waiting")) and waiting.as_a_set:
        session_store.forget("waiting")  # so that its memory is not counted twice
        with uploads.refusable(FILES):
            start_over(waiting.as_a_set)
