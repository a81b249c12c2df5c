"""Serves the scripts and each set's files over plain HTTP.

Unlike a component's data, these are sent once, in parallel, and stay in the browser's cache.
Every address holds a hash of what it serves, so a cached copy is never out of date.
A visitor's own set has a secret in that hash, and no cache may keep it.
"""

import hashlib
import secrets
import weakref
from dataclasses import dataclass
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import pca_core
from pages.browser import payloads
from pages.server import network
from pca_core import Dataset

FOLDER = Path(__file__).parents[1]
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".bin": "application/octet-stream",
    ".jpg": "image/jpeg",
}
CODE = {
    file.relative_to(FOLDER).as_posix(): file.read_bytes()
    for file in sorted([*FOLDER.rglob("*.js"), *FOLDER.rglob("*.css")])
}
KEEP_FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}
KEEP_NEVER = {"Cache-Control": "no-store"}


def _version() -> str:
    sources = [*FOLDER.rglob("*.py"), *Path(pca_core.__file__).parent.rglob("*.py")]
    contents = [*CODE.values(), *(file.read_bytes() for file in sorted(sources))]
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


PREFIX = f"_live/{_version()}"

# A set is on offer for as long as the cache or some visitor holds it.
_on_offer = weakref.WeakValueDictionary[str, Dataset]()


def offer(dataset: Dataset) -> str:
    """The address of a set's files, relative to the page."""
    token = dataset.fingerprint[:32]
    _on_offer[token] = dataset
    return f"{PREFIX}/sets/{token}/"


@dataclass(frozen=True, eq=False)
class Parcel:
    """Gzipped JSON that belongs to no set. It is on offer for as long as somebody holds it."""

    content: bytes
    private: bool
    token: str

    @classmethod
    def of(cls, value: object, private: bool) -> "Parcel":
        content = payloads.zipped_json(value)
        token = secrets.token_hex(16) if private else hashlib.sha256(content).hexdigest()[:32]
        return cls(content, private, token)

    def offer(self) -> str:
        _parcels[self.token] = self
        return f"{PREFIX}/parcels/{self.token}"


_parcels = weakref.WeakValueDictionary[str, Parcel]()


def routes() -> list[Route]:
    base = f"{network.base_path()}/_live"
    # Any version is answered, so that a page left open through an upgrade keeps working.
    return [
        Route(f"{base}/{{version}}/code/{{name:path}}", _code),
        Route(f"{base}/{{version}}/sets/{{token}}/{{kind}}-{{index:int}}.{{ending}}", _set_file),
        Route(f"{base}/{{version}}/parcels/{{token}}", _parcel),
    ]


async def _code(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in CODE:
        return Response(status_code=404)
    return Response(CODE[name], headers=KEEP_FOREVER, media_type=MEDIA_TYPES[Path(name).suffix])


def _set_file(request: Request) -> Response:
    token, kind, index, ending = map(request.path_params.get, ("token", "kind", "index", "ending"))
    dataset = _on_offer.get(str(token))
    content = dataset and payloads.file(dataset, f"{kind}.{ending}", int(index or 0))
    if not dataset or not content:
        return Response(status_code=404)
    return _zipped(content, f".{ending}", dataset.private)


async def _parcel(request: Request) -> Response:
    parcel = _parcels.get(request.path_params["token"])
    return _zipped(parcel.content, ".json", parcel.private) if parcel else Response(status_code=404)


def _zipped(content: bytes, ending: str, private: bool) -> Response:
    # Compressed once beforehand, or Streamlit would do it again for each visitor.
    headers = {**(KEEP_NEVER if private else KEEP_FOREVER), "Content-Encoding": "gzip"}
    return Response(content, headers=headers, media_type=MEDIA_TYPES[ending])
