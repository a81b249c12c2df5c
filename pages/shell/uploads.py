"""Take files from a visitor so that no copy stays behind in Streamlit."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from pages.browser import mounting
from pages.browser.parts import Parts
from pages.server import streamlit_internals
from pages.server.upload_limit import REFUSAL
from pages.view.text import plain
from pca_core import InputError
from pca_core.images.archives import Upload, too_large


def key(name: str) -> str:
    """Return the key for an upload control.

    It changes with each `receive`, which empties the control.
    """
    return f"{name}-{st.session_state.get(f'{name}-taken', 0)}"


def button(name: str, label: str, max_bytes: int) -> None:
    """Draw an upload control that is small enough for a row of buttons."""
    megabytes = max_bytes // 2**20
    st.file_uploader(
        label, key=key(name), label_visibility="collapsed", width=225, max_upload_size=megabytes
    )

    def refuse(file: dict[str, Any]) -> None:
        with refusable(name, f"{file['name']}: "):
            _renew(name)
            raise too_large(int(file["size"]), max_bytes)

    limit = {"key": key(name), "limit": max_bytes}
    mounting.mount(
        Parts(f"limit-{name}", ["too-large"], options=limit, layout=None, handlers={"file": refuse})
    )


def receive_all(name: str, take: Callable[[list[Upload]], object]) -> bool:
    """Hand the control's files to `take`, and drop them. True if there were any, and it took them.

    An InputError, or the refusal of a file past the memory budget, waits for `show_refusals`.
    """
    files = streamlit_internals.uploads_in(st.session_state.get(key(name)))
    taken = False
    if not files:
        return False
    try:
        with refusable(name):
            if refused := next((file for file in files if file.type == REFUSAL), None):
                raise InputError(refused.getvalue().decode(errors="replace"))
            take([Upload(file.name, file.getvalue()) for file in files])
            taken = True
    finally:
        # A rerun interrupts with what is no Exception, and then takes the files itself.
        if isinstance(sys.exception(), Exception | None):
            for file in files:
                streamlit_internals.drop_upload(file)
            _renew(name)
    return taken


def _renew(name: str) -> None:
    st.session_state[f"{name}-taken"] = st.session_state.get(f"{name}-taken", 0) + 1


def receive(name: str, take: Callable[[bytes], object]) -> None:
    """Pass each uploaded file to `take`. A file that is refused does not stop the others."""

    def take_each(files: list[Upload]) -> None:
        for file in files:
            with refusable(name, f"{file.name}: "):
                take(file.content)

    receive_all(name, take_each)


def show_refusals(name: str, links: Sequence[str] = ()) -> bool:
    reasons = st.session_state.pop(f"{name}-refusals", {})
    for reason in reasons:
        st.warning(plain(reason, links))
    return bool(reasons)


@contextmanager
def refusable(name: str, prefix: str = "") -> Iterator[None]:
    """Keeps an InputError for `show_refusals`."""
    try:
        yield
    except InputError as error:
        st.session_state.setdefault(f"{name}-refusals", {})[f"{prefix}{error}"] = None
