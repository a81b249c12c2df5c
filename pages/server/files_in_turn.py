"""Serve newcomers' files in turn, so that they do not hold up other visitors' pages.

Streamlit sends one element in each round of the event loop. If every newcomer's next file were
served in every round too, a page of forty elements would take seconds when a class arrives.
"""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send


class FilesInTurn:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._turn = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET":
            # Only the start is taken in turns, so a slow file or a slow line holds nobody up.
            async with self._turn:
                await asyncio.sleep(0)
        await self.app(scope, receive, send)
