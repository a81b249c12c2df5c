"""Add our scripts and styles to the page that Streamlit serves, so that they come first."""

from collections.abc import Sequence

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.server.browser_code import CODE

OWN_SCRIPTS = [name for name in CODE if name.startswith("server/js/")]
LOADING_NOTE = b'<p class="loading-note" role="status">Loading&hellip;</p>'
# Without these, the page comes whole and uncompressed.
UNASKED = (b"accept-encoding", b"if-none-match", b"if-modified-since", b"range")


class FirstPage:
    def __init__(self, app: ASGIApp, scripts: Sequence[str], styles: Sequence[str]) -> None:
        """Wrap the app. `scripts` and `styles` are names of files under `pages/`."""
        self.app = app
        self.scripts = b"".join(
            b"<script>%s</script>" % CODE[name] for name in (*OWN_SCRIPTS, *scripts)
        )
        self.styles = b"<style>%s</style>" % b"".join(CODE[name] for name in styles)

    def _added_to(self, page: bytes) -> bytes:
        page = page.replace(b"<script", self.scripts + b"<script", 1)
        # In the body, because Streamlit adds its own to the head, and of equal rules the last wins.
        return page.replace(b"</body>", self.styles + LOADING_NOTE + b"</body>", 1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_get = scope.get("method") == "GET"
        if not is_get or "text/html" not in Headers(scope=scope).get("accept", ""):
            return await self.app(scope, receive, send)
        start: Message = {}
        body = bytearray()

        async def send_with_ours(message: Message) -> None:
            if "text/html" in Headers(raw=message.get("headers", [])).get("content-type", ""):
                start.update(message)
            elif not start:
                await send(message)
            else:
                body.extend(message.get("body", b""))
                if not message.get("more_body"):
                    page = self._added_to(bytes(body))
                    MutableHeaders(scope=start)["content-length"] = str(len(page))
                    await send(start)
                    await send({**message, "body": page})

        headers = [pair for pair in scope["headers"] if pair[0] not in UNASKED]
        return await self.app({**scope, "headers": headers}, receive, send_with_ours)
