"""Serves Streamlit's own scripts compressed, which it does not. It is most of a first visit."""

import gzip
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.server.routes import KEEP_FOREVER

# Their names hold a hash of their contents.
SCRIPTS = {file.name: file for file in (Path(st.__file__).parent / "static/static/js").glob("*.js")}
HEADERS = {**KEEP_FOREVER, "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}

_packed: dict[str, bytes] = {}


class PackedScripts:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name, app = scope.get("path", "").partition("/static/js/")[2], self.app
        if name in _packed and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            app = Response(_packed[name], headers=HEADERS, media_type="text/javascript")
        await app(scope, receive, send)


def pack() -> None:
    """Until this has run, Streamlit serves them."""
    for name, file in SCRIPTS.items():
        _packed[name] = gzip.compress(file.read_bytes(), compresslevel=6)
