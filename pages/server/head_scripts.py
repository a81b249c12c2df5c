"""Puts the scripts in `js/` into Streamlit's page, ahead of its own."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.server.payloads import CODE
from pca_core.runtime import hosting

NAMES = [name for name in CODE if name.startswith("server/js/")]
NAMES += ["collect/js/owner.js"] if hosting.choices.collection else []
SCRIPTS = b"".join(b"<script>%s</script>" % CODE[name] for name in NAMES)
# Without these, the page comes whole and uncompressed.
UNASKED = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class HeadScripts:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_get = scope.get("method") == "GET"
        if not is_get or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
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
                    page = bytes(body).replace(b"<script", SCRIPTS + b"<script", 1)
                    MutableHeaders(scope=start)["content-length"] = str(len(page))
                    await send(start)
                    await send({**message, "body": page})

        headers = [pair for pair in scope["headers"] if pair[0] not in UNASKED]
        return await self.app({**scope, "headers": headers}, receive, with_scripts)
