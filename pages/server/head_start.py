"""Start a slow page's computing when a browser asks for it, while Streamlit's scripts load."""

import threading
from collections.abc import Callable, Mapping

from starlette.types import ASGIApp, Receive, Scope, Send


class HeadStart:
    def __init__(self, app: ASGIApp, warm_ups: Mapping[str, Callable[[], object]]) -> None:
        """Take the warm-ups by their page's path. Each is run once."""
        self.app = app
        self._waiting = dict(warm_ups)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if warm_up := self._waiting.pop(scope.get("path", "").rpartition("/")[2], None):
            threading.Thread(target=warm_up, daemon=True).start()
        await self.app(scope, receive, send)
