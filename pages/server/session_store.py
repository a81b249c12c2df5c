"""What belongs to one visitor alone, and is dropped when they have gone.

Streamlit keeps a closed page's session in case it reconnects, and afterwards removes it only
when another visitor leaves. Photos must not wait for that.
"""

import logging
import time
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from pages.server import streamlit_internals
from pca_core.runtime.cache import shared


@dataclass
class Store:
    things: dict[str, Any] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)  # in bytes, of what was uploaded
    last_seen: float = field(default_factory=time.monotonic)

    def size_of(self, name: str) -> int:
        """With all that has been computed from it."""
        thing = self.things.get(name)
        return self.sizes.get(name, 0) + shared.bytes_from(thing) if thing else 0


_stores: dict[str, Store] = {}


def own() -> Store:
    store = _stores[streamlit_internals.session()] = st.session_state.setdefault("store", Store())
    store.last_seen = time.monotonic()
    return store


def things() -> dict[str, Any]:
    """This visitor's own dictionary. Uploads enter it through `budget.keep`."""
    return own().things


def forget(*names: str) -> None:
    for name in names:
        things().pop(name, None)


def sizes() -> dict[str, int]:
    """The bytes that each session's uploads hold."""
    stores = list(_stores.items())
    return {session: sum(map(store.size_of, list(store.sizes))) for session, store in stores}


def grace_seconds() -> int:
    """How long a visitor who has lost the connection can come back."""
    return int(st.get_option("server.disconnectedSessionTTL"))


def sweep() -> None:
    """Empty the stores of visitors who can no longer come back."""
    for session, store in list(_stores.items()):
        # A fault with one visitor must not keep the photos of those after them.
        try:
            if streamlit_internals.is_connected(session):
                store.last_seen = time.monotonic()
            elif time.monotonic() - store.last_seen > grace_seconds():
                store.things.clear()
                streamlit_internals.drop_files_of(session)
                del _stores[session]  # last, so that the next sweep tries again
        except Exception:
            logging.getLogger(__name__).exception("A departed visitor’s files were not dropped.")
    streamlit_internals.drop_unused_downloads()
