"""Taking files from a visitor so that no copy stays behind, on disk or in Streamlit."""

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.server.upload_limit import REFUSAL
from pca_core import InputError
from pca_core.images.archives import Upload

# Starlette would write any upload of more than 1 MB to a temporary file.
MultiPartParser.spool_max_size = 2**40


def key(name: str) -> str:
    """The key for an upload control. It changes with each `discard`, which empties the control."""
    return f"{name}-{st.session_state.get(f'{name}-taken', 0)}"


def contents(name: str) -> list[Upload]:
    """The control's files. If one was past the memory budget, all are dropped, with the reason."""
    files = _waiting(name)
    for file in files:
        if file.type == REFUSAL:
            discard(name)
            raise InputError(file.getvalue().decode(errors="replace"))
    return [Upload(file.name, file.getvalue()) for file in files]


def take(name: str) -> list[Upload]:
    files = contents(name)
    discard(name)
    return files


def discard(name: str) -> None:
    """Drop the control's files. Streamlit itself would keep them until the visitor has left."""
    if not (files := _waiting(name)):
        return
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in files:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    st.session_state[f"{name}-taken"] = st.session_state.get(f"{name}-taken", 0) + 1


def _waiting(name: str) -> list[UploadedFile]:
    value = st.session_state.get(key(name))
    files = value if isinstance(value, list) else [value]
    return [file for file in files if isinstance(file, UploadedFile)]
