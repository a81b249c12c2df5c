"""What belongs to one visitor alone, and is dropped when they have gone.

Streamlit keeps a closed page's session in case it reconnects, and afterwards removes it only
when another visitor leaves. Photos must not wait for that.
"""

import time
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


@dataclass
class _Locker:
    things: dict[str, Any] = field(default_factory=dict)
    last_seen: float = field(default_factory=time.monotonic)


_lockers: dict[str, _Locker] = {}


def things() -> dict[str, Any]:
    """This visitor's own dictionary."""
    locker = st.session_state.setdefault("locker", _Locker())
    locker.last_seen = time.monotonic()
    if context := get_script_run_ctx():
        _lockers[context.session_id] = locker
    return locker.things


def grace_seconds() -> int:
    """How long a visitor who has lost the connection can come back."""
    return int(st.get_option("server.disconnectedSessionTTL"))


def sweep() -> None:
    """Empty the lockers of visitors who can no longer come back."""
    server, now = runtime.get_instance(), time.monotonic()
    for session, locker in list(_lockers.items()):
        if server.is_active_session(session):
            locker.last_seen = now
        elif now - locker.last_seen > grace_seconds():
            _lockers.pop(session).things.clear()
            server.uploaded_file_mgr.remove_session_files(session)
            server.media_file_mgr.clear_session_refs(session)
    # Files made for a download button go in two sweeps: one marks them, the next deletes them.
    server.media_file_mgr.remove_orphaned_files()
