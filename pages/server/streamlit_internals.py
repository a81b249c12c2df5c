"""Only this module uses the private names of Streamlit, Starlette and asyncio.

Each name here has a test in `tests/pages/test_internals.py`, which fails when an upgrade moves it.
"""

import socket
from asyncio import base_events
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit
from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

UPLOAD_ROUTE = "/_stcore/upload_file/"  # followed by session/file
STATIC_ROUTE = "/static/"
STATIC_FOLDER = Path(streamlit.__file__).parent / "static/static"


def keep_uploads_off_the_disk() -> None:
    """Stop Starlette from writing uploads of more than 1 MB to a temporary file."""
    MultiPartParser.spool_max_size = 2**40


def send_at_once() -> None:
    """Turn off Nagle's algorithm, which would delay small messages by 40 ms.

    asyncio switches that off only for sockets that name TCP, which Streamlit's does not.
    """

    def set_nodelay(connection: socket.socket) -> None:
        with suppress(OSError):  # it is not TCP
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    setattr(base_events, "_set_nodelay", set_nodelay)  # noqa: B010 (it is in no stub)


def stop_look_ups() -> None:
    """Stop Streamlit from asking the internet for our address when another site opens a socket."""
    for name in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, name, lambda: None)


def session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_connected(session: str) -> bool:
    return runtime.get_instance().is_active_session(session)


def uploads_in(value: object) -> list[UploadedFile]:
    """Return the files in an upload control's value, apart from those that have been dropped."""
    files = value if isinstance(value, list) else [value]
    return [file for file in files if isinstance(file, UploadedFile)]


def drop_upload(file: UploadedFile) -> None:
    """Free an uploaded file, which Streamlit would hold until the visitor has left."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def waiting_bytes() -> dict[str, int]:
    """Return the bytes of each session's uploads that have arrived and are not yet dropped."""
    manager: Any = runtime.exists() and runtime.get_instance().uploaded_file_mgr
    waiting = list(manager.file_storage.items()) if manager else []
    return {session: sum(len(f.data) for f in list(files.values())) for session, files in waiting}


def close(session: str) -> None:
    """Let go of its state and its files. Call it from the event loop."""
    runtime.get_instance().close_session(session)
    # Streamlit does this itself, but not for a session that it has let expire.
    runtime.get_instance().uploaded_file_mgr.remove_session_files(session)
    runtime.get_instance().media_file_mgr.clear_session_refs(session)


def drop_unused_downloads() -> None:
    """Free the files of download buttons that are gone.

    One call marks a file, and the next deletes it.
    """
    runtime.get_instance().media_file_mgr.remove_orphaned_files()
