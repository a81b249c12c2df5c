"""What belongs to one visitor alone, and is dropped when they have gone.

Streamlit keeps a closed page's session in case it reconnects, and afterwards removes it only
when another visitor leaves. Photos must not wait for that.
"""

import logging
import time
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pca_core.runtime.cache import shared


@dataclass
class _Locker:
    things: dict[str, Any] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)  # in bytes, of what was uploaded
    last_seen: float = field(default_factory=time.monotonic)

    def size_of(self, name: str) -> int:
        """With all that has been computed from it."""
        thing = self.things.get(name)
        return self.sizes.get(name, 0) + shared.bytes_from(thing) if thing else 0


_lockers: dict[str, _Locker] = {}


def things() -> dict[str, Any]:
    """This visitor's own dictionary."""
    return _locker().things


def put(name: str, thing: object, size: int) -> None:
    """For `budget.keep`."""
    _locker().things[name], _locker().sizes[name] = thing, size


def size_of(name: str) -> int:
    return _locker().size_of(name)


def sizes() -> dict[str, int]:
    """The bytes that each session's uploads hold."""
    lockers = list(_lockers.items())
    return {session: sum(map(locker.size_of, list(locker.sizes))) for session, locker in lockers}


def session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def _locker() -> _Locker:
    locker = _lockers[session()] = st.session_state.setdefault("locker", _Locker())
    locker.last_seen = time.monotonic()
    return locker


def grace_seconds() -> int:
    """How long a visitor who has lost the connection can come back."""
    return int(st.get_option("server.disconnectedSessionTTL"))


def sweep() -> None:
    """Empty the lockers of visitors who can no longer come back."""
    server, now = runtime.get_instance(), time.monotonic()
    for session, locker in list(_lockers.items()):
        # A fault with one visitor must not keep the photos of those after them.
        try:
            if server.is_active_session(session):
                locker.last_seen = now
            elif now - locker.last_seen > grace_seconds():
                locker.things.clear()
                server.uploaded_file_mgr.remove_session_files(session)
                server.media_file_mgr.clear_session_refs(session)
                del _lockers[session]  # last, so that the next sweep tries again
        except Exception:
            logging.getLogger(__name__).exception("A departed visitor’s files were not dropped.")
    # Files made for a download button go in two sweeps: one marks them, the next deletes them.
    server.media_file_mgr.remove_orphaned_files()
