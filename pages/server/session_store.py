"""Keep what belongs to one visitor alone, and drop it when they have gone.

Streamlit keeps a closed page's session in case it reconnects, and afterwards removes it only
when another visitor leaves. Photos must not wait for that. A reload is a new session, which takes
over the store if it brings the secret of the same tab: see `js/tab.js`.

Nothing private may be held anywhere else. Streamlit keeps a widget's callback and its arguments
for the whole visit, so a callback is given a name or a number, and looks the thing up here.
"""

import logging
import secrets
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from pages.server import streamlit_internals
from pca_core.runtime.cache import shared

CROP = "crop"  # of the photo that the browser holds now, if the visitor has sent it

Result = TypeVar("Result")


@dataclass
class Store:
    things: dict[str, Any] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)  # in bytes, of what was uploaded
    tab: str = ""
    lost: list[str] = field(default_factory=list)  # the names of things that the tab had given
    visit: str = field(default_factory=lambda: secrets.token_hex(4))  # changes if it is emptied
    last_seen: float = field(default_factory=time.monotonic)

    def size_of(self, name: str) -> int:
        """Return the bytes that a stored thing holds, with all that has been computed from it."""
        thing = self.things.get(name)
        return self.sizes.get(name, 0) + shared.bytes_from(thing) if thing else 0

    def empty(self) -> None:
        self.things.clear()
        self.visit = secrets.token_hex(4)


_stores: dict[str, Store] = {}


def own() -> Store:
    if "store" not in st.session_state:
        st.session_state["store"] = _arrive()
    store = _stores[streamlit_internals.session()] = st.session_state["store"]
    store.last_seen = time.monotonic()
    return store


def _arrive() -> Store:
    cookies = dict(st.context.cookies)
    tab, *held = cookies.get("eigenfaces-tab", "").split(".")
    store = Store(tab=tab)
    for session, old in list(_stores.items()):
        # A duplicated tab has the secret too, and must not take from one that is still open.
        if tab and old.tab == tab and not streamlit_internals.is_connected(session):
            if time.monotonic() - old.last_seen <= grace_seconds():
                store.things |= old.things
                store.sizes |= old.sizes
            old.empty()
    store.lost = [name for name in held if name and name not in store.things]
    return store


def things() -> dict[str, Any]:
    """Return this visitor's own dictionary. Uploads enter it through `budget.admit`."""
    return own().things


def forget(*names: str) -> None:
    for name in names:
        things().pop(name, None)


def lend(make: Callable[[], Result]) -> Callable[[], Result]:
    """Wrap a file's maker for a download button, so that only the store holds its data."""
    things().setdefault("downloads", []).append(make)
    return weakref.proxy(make)


@contextmanager
def fresh_downloads() -> Iterator[None]:
    """Let go of the last run's downloads, once this run has drawn its own buttons."""
    earlier = things().pop("downloads", [])
    try:
        yield
    finally:
        earlier.clear()


def everybodys_things() -> list[dict[str, Any]]:
    return [store.things for store in list(_stores.values())]


def sizes() -> dict[str, int]:
    """Return the bytes that each session's uploads hold."""
    stores = list(_stores.items())
    return {session: sum(map(store.size_of, list(store.sizes))) for session, store in stores}


def grace_seconds() -> int:
    """Return how long a visitor who has lost the connection has to come back."""
    return int(st.get_option("server.disconnectedSessionTTL"))


def sweep() -> None:
    """Empty the stores of visitors who can no longer come back."""
    for session, store in list(_stores.items()):
        # A fault with one visitor must not keep the photos of those after them.
        try:
            if streamlit_internals.is_connected(session):
                store.last_seen = time.monotonic()
            elif time.monotonic() - store.last_seen > grace_seconds():
                store.empty()
                streamlit_internals.close(session)
                del _stores[session]  # last, so that the next sweep tries again
        except Exception:
            logging.getLogger(__name__).exception("A departed visitor’s files were not dropped.")
    streamlit_internals.drop_unused_downloads()
