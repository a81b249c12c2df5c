"""Serves Streamlit's own scripts compressed, which it does not. It is most of a first visit."""

import gzip

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.server.routes import KEEP_FOREVER
from pages.server.streamlit_internals import SCRIPT_FOLDER, SCRIPT_ROUTE

# The scripts' names hold a hash of their contents.
HEADERS = {**KEEP_FOREVER, "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}

_compressed: dict[str, bytes] = {}


class GzipStatic:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name, app = scope.get("path", "").partition(SCRIPT_ROUTE)[2], self.app
        if name in _compressed and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            app = Response(_compressed[name], headers=HEADERS, media_type="text/javascript")
        await app(scope, receive, send)


def compress() -> None:
    """Until this has run, Streamlit serves them."""
    for file in SCRIPT_FOLDER.glob("*.js"):
        _compressed[file.name] = gzip.compress(file.read_bytes(), compresslevel=6)
