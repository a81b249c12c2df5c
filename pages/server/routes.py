"""Serve the browser's files, and convert the photos that a browser cannot read."""

import gzip
import io
from functools import cache
from pathlib import Path

from PIL import Image
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from pages.server import browser_code, collection, files_of_sets, network, payloads
from pages.server.browser_code import CODE
from pages.server.posts import REFUSED, post_route
from pca_core import Dataset, InputError
from pca_core.images.photos import Claim, decode_photo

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
    # Under another version's address there is nothing. A page that was left open through an
    # upgrade then reloads, and no browser keeps today's script as an earlier one.
    base = f"{network.base_path()}/{browser_code.PREFIX}"
    return [
        Route(f"{base}/code/{{name:path}}", _code),
        Route(f"{base}/sets/{{token}}/{{kind}}-{{index:int}}.{{ending}}", _set_file),
        Route(f"{base}/payloads/{{token}}", _payload),
        Route(f"{base}/class", _class),
        post_route("convert", _converted, "image/jpeg"),
        Route(f"{network.base_path()}/_live/{{other:path}}", _nothing),
    ]


def _set_on_offer(token: str) -> Dataset | None:
    dataset = files_of_sets.sets.get(token)
    shared = collection.running()
    return None if dataset and shared and shared.is_withdrawn(dataset) else dataset


async def _nothing(_: Request) -> Response:
    return Response(status_code=404)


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
    dataset = _set_on_offer(str(token))
    try:
        content = dataset and files_of_sets.file(dataset, f"{kind}.{ending}", int(index or 0))
    except InputError as error:  # such as the memory budget's
        return PlainTextResponse(str(error), REFUSED, KEEP_NEVER)
    if not dataset or not content:
        return Response(status_code=404)
    return _zipped(content, f".{ending}", dataset.private)


async def _payload(request: Request) -> Response:
    payload = payloads.others.get(request.path_params["token"])
    if not payload:
        return Response(status_code=404)
    return _zipped(payload.content, ".json", payload.private)


async def _class(_: Request) -> Response:
    if not (shared := collection.running()):
        return Response(status_code=404)
    return JSONResponse([shared.register.changes, shared.register.removals], headers=KEEP_NEVER)


def _converted(content: bytes, _: object, claim: Claim) -> bytes:
    jpeg = io.BytesIO()
    Image.fromarray(decode_photo(content, claim=claim, colour=True)[0]).save(
        jpeg, "JPEG", quality=95
    )
    return jpeg.getvalue()


def _zipped(content: bytes, ending: str, private: bool) -> Response:
    # Compressed once beforehand, or Streamlit would do it again for each visitor.
    headers = {**(KEEP_NEVER if private else KEEP_FOREVER), "Content-Encoding": "gzip"}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[ending])
