"""Throw away an upload that would pass the memory budget, before it is read.

For an HTTP error, Streamlit's control would show only a status code. So the file is dropped as it
arrives, and the reason is delivered in its place, for `uploads.receive` to show.
"""

from contextlib import ExitStack

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.server import budget
from pages.server.streamlit_internals import UPLOAD_ROUTE
from pca_core import InputError
from pca_core.images.archives import MAX_UPLOADED_BYTES

REFUSAL = "application/x-eigenfaces-refusal"


class UploadLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        _, is_upload, rest = scope.get("path", "").partition(UPLOAD_ROUTE)
        with ExitStack() as stack:
            if is_upload and scope.get("method") == "PUT":
                length = int(Headers(scope=scope).get("content-length", MAX_UPLOADED_BYTES))
                try:
                    stack.enter_context(budget.reserved(length, rest.split("/")[0] or "none"))
                except InputError as error:
                    while (await receive()).get("more_body"):
                        pass
                    scope, receive = _with_refusal(scope, str(error))
            await self.app(scope, receive, send)


def _with_refusal(scope: Scope, reason: str) -> tuple[Scope, Receive]:
    head = f'Content-Disposition: form-data; name="file"; filename="…"\r\nContent-Type: {REFUSAL}'
    body = f"--part\r\n{head}\r\n\r\n{reason}\r\n--part--\r\n".encode()
    headers = Headers(scope=scope).mutablecopy()
    headers["content-type"] = "multipart/form-data; boundary=part"
    headers["content-length"] = str(len(body))

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    return {**scope, "headers": headers.raw}, receive
