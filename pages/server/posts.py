"""These routes make one file from another when a visitor asks, and keep neither."""

import threading
from collections.abc import Callable
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from pages.server import budget, network
from pca_core import InputError
from pca_core.images.photos import Claim, check_file_size

# Given the body, the parameters of the path, and the way to claim memory.
Make = Callable[[bytes, dict[str, str], Claim], bytes]

REFUSED = 422  # with a reason for the visitor, which the browser shows

# One at a time: that bounds the memory for decoding, and leaves a core for everybody else.
_turn = threading.Lock()


def post_route(path: str, make: Make, media_type: str) -> Route:
    def in_turn(body: bytes, parameters: dict[str, str], claim: Claim) -> bytes:
        with _turn:
            return make(body, parameters, claim)

    async def answer(request: Request) -> Response:
        # A browser does not let a page of another site set this header.
        if "x-eigenfaces" not in request.headers or "transfer-encoding" in request.headers:
            return Response(status_code=400)
        length = int(request.headers.get("content-length", 0))
        sender = f"at {request.client and request.client.host}"  # a request has no session
        chunks = request.stream()
        try:
            check_file_size(length)
            with budget.reserved(length, sender):
                body = b"".join([chunk async for chunk in chunks])
                claim = partial(budget.check, session=sender)
                made = await run_in_threadpool(in_turn, body, request.path_params, claim)
        except InputError as error:
            async for _ in chunks:  # a browser reads no answer until it has sent everything
                pass
            return PlainTextResponse(str(error), REFUSED)
        return Response(made, headers={"Cache-Control": "no-store"}, media_type=media_type)

    return Route(f"{network.base_path()}/_live/{{version}}/{path}", answer, methods=["POST"])
