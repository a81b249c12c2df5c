"""Puts the scripts in `js/` into Streamlit's page, ahead of its own."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.server import network
from pages.server.payloads import CODE
from pca_core.runtime import hosting

NAMES = [name for name in CODE if name.startswith("server/js/")]
NAMES += ["collect/js/owner.js"] if hosting.choices.collection else []
SCRIPTS = b"".join(b"<script>%s</script>" % CODE[name] for name in NAMES)
# Without these, the page comes whole and uncompressed.
UNASKED = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class HeadScripts:
    def __init__(self, app: ASGIApp, opening: Callable[[], bytes]) -> None:
        """`opening` gives what else the bare address gets."""
        self.app, self.opening = app, opening

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_get = scope.get("method") == "GET"
        if not is_get or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
        is_bare = scope["path"] == f"{network.base_path()}/" and not scope["query_string"]
        added = SCRIPTS + (await run_in_threadpool(self.opening) if is_bare else b"")
        start: Message = {}
        body = bytearray()

        async def with_scripts(message: Message) -> None:
            if "text/html" in Headers(raw=message.get("headers", [])).get("content-type", ""):
                start.update(message)
            elif not start:
                await send(message)
            else:
                body.extend(message.get("body", b""))
                if not message.get("more_body"):
                    page = bytes(body).replace(b"<script", added + b"<script", 1)
                    MutableHeaders(scope=start)["content-length"] = str(len(page))
                    await send(start)
                    await send({**message, "body": page})

        headers = [pair for pair in scope["headers"] if pair[0] not in UNASKED]
        return await self.app({**scope, "headers": headers}, receive, with_scripts)
