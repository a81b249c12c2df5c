"""Compress Streamlit's scripts, styles and fonts, which are most of a first visit."""

import gzip

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pages.server.routes import KEEP_FOREVER
from pages.server.streamlit_internals import STATIC_FOLDER, STATIC_ROUTE

# The files' names hold a hash of their contents.
HEADERS = {**KEEP_FOREVER, "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
MEDIA_TYPES = {"js": "text/javascript", "css": "text/css", "woff2": "font/woff2"}

_compressed: dict[str, Response] = {}


class GzipStatic:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope.get("path", "").partition(STATIC_ROUTE)[2]
        app = self.app
        if name in _compressed and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            app = _compressed[name]
        await app(scope, receive, send)


def compress() -> None:
    """Compress Streamlit's static files. Until this has run, Streamlit serves them itself."""
    for ending, media_type in MEDIA_TYPES.items():
        for file in STATIC_FOLDER.glob(f"*/*.{ending}"):
            content = gzip.compress(file.read_bytes(), compresslevel=6)
            name = file.relative_to(STATIC_FOLDER).as_posix()
            _compressed[name] = Response(content, headers=HEADERS, media_type=media_type)
