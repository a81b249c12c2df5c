"""Serves `payloads`."""

import gzip
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pages.server import collection, network, payloads
from pages.server.payloads import CODE

MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".bin": "application/octet-stream",
    ".jpg": "image/jpeg",
}
KEEP_FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}
KEEP_NEVER = {"Cache-Control": "no-store"}


def routes() -> list[Route]:
    base = f"{network.base_path()}/_live"
    # Any version is answered, so that a page left open through an upgrade keeps working.
    return [
        Route(f"{base}/{{version}}/code/{{name:path}}", _code),
        Route(f"{base}/{{version}}/sets/{{token}}/{{kind}}-{{index:int}}.{{ending}}", _set_file),
        Route(f"{base}/{{version}}/payloads/{{token}}", _payload),
        Route(f"{base}/{{version}}/class", _class),
    ]


async def _code(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in CODE:
        return Response(status_code=404)
    return _zipped(_zipped_code(name), Path(name).suffix, private=False)


@cache
def _zipped_code(name: str) -> bytes:
    return gzip.compress(CODE[name])


def _set_file(request: Request) -> Response:
    token, kind, index, ending = map(request.path_params.get, ("token", "kind", "index", "ending"))
    dataset = payloads.sets.get(str(token))
    if dataset and (shared := collection.running()) and shared.is_withdrawn(dataset):
        dataset = None
    content = dataset and payloads.file(dataset, f"{kind}.{ending}", int(index or 0))
    if not dataset or not content:
        return Response(status_code=404)
    return _zipped(content, f".{ending}", dataset.private)


async def _payload(request: Request) -> Response:
    payload = payloads.others.get(request.path_params["token"])
    return _zipped(payload.content, ".json", payload.private) if payload else Response(None, 404)


async def _class(_: Request) -> Response:
    if not (shared := collection.running()):
        return Response(status_code=404)
    return JSONResponse([shared.register.changes, shared.register.removals], headers=KEEP_NEVER)


def _zipped(content: bytes, ending: str, private: bool) -> Response:
    # Compressed once beforehand, or Streamlit would do it again for each visitor.
    headers = {**(KEEP_NEVER if private else KEEP_FOREVER), "Content-Encoding": "gzip"}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[ending])
