"""What the browser fetches over plain HTTP: our scripts, each set's files, and other payloads.

Unlike a part's options, these are sent once, in parallel, and stay in the browser's cache.
Every address holds a hash of what it serves, so a cached copy is never out of date.
A visitor's own set has a secret in that hash, and no cache may keep it.
"""

import gzip
import hashlib
import json
import posixpath
import re
import secrets
import weakref
from collections.abc import Callable
from dataclasses import dataclass

from pca_core import Dataset
from pca_core.runtime.cache import shared
from pca_core.runtime.disk_cache import CODE_DIGEST
from pca_core.runtime.paths import PAGES

CODE = {
    file.relative_to(PAGES).as_posix(): file.read_text("utf-8").encode()  # with any line ends
    for file in sorted([*PAGES.rglob("*.js"), *PAGES.rglob("*.css")])
}
_PYTHON = [file.read_bytes() for file in sorted(PAGES.rglob("*.py"))]
VERSION = hashlib.sha256(b"".join([*CODE.values(), *_PYTHON, CODE_DIGEST.encode()])).hexdigest()
PREFIX = f"_live/{VERSION[:12]}"

Make = Callable[[Dataset, int], object]
KINDS: dict[str, tuple[Callable[[Dataset], float], Callable[[Dataset, int], bytes]]] = {}

# Each is on offer for as long as the cache or some visitor holds it.
sets = weakref.WeakValueDictionary[str, Dataset]()
others = weakref.WeakValueDictionary[str, "Payload"]()


def styles_in(folder: str) -> list[str]:
    return [name for name in CODE if name.startswith(f"{folder}/") and name.endswith(".css")]


def with_imports(*names: str) -> list[str]:
    """These scripts and all that they import, for a page to ask for at once."""
    found = list(names)
    for name in found:
        for relative in re.findall(r'^(?:import|}) .*from "(.+)";$', CODE[name].decode(), re.M):
            if (other := posixpath.normpath(f"{name}/../{relative}")) not in found:
                found.append(other)
    return found


def set_file(kind: str, count: Callable[[Dataset], float] = lambda _: 1) -> Callable[[Make], Make]:
    """Give every set `count` files of a kind: "face.json" is face-0.json, face-1.json and so on.

    The decorated function takes a set and an index, and returns bytes or a value for JSON.
    """

    def register(make: Make) -> Make:
        KINDS[kind] = count, shared.remember(lambda dataset, index: _zipped(make(dataset, index)))
        return make

    return register


def file(dataset: Dataset, kind: str, index: int = 0) -> bytes | None:
    """Gzipped, or None if there is no such file."""
    exists = kind in KINDS and index < KINDS[kind][0](dataset)
    return KINDS[kind][1](dataset, index) if exists else None


def offer(dataset: Dataset) -> str:
    """The address of a set's files, relative to the page."""
    token = dataset.fingerprint[:32]
    sets[token] = dataset
    return f"{PREFIX}/sets/{token}/"


@dataclass(frozen=True, eq=False)
class Payload:
    """Gzipped JSON, or bytes, that belongs to no set."""

    content: bytes
    private: bool
    token: str

    @classmethod
    def of(cls, value: object, private: bool) -> "Payload":
        content = _zipped(value, level=7)
        token = secrets.token_hex(16) if private else hashlib.sha256(content).hexdigest()[:32]
        return cls(content, private, token)

    def offer(self) -> str:
        others[self.token] = self
        return f"{PREFIX}/payloads/{self.token}"


def _zipped(value: object, level: int = 1) -> bytes:
    """`level` is for bytes, of which a set has many, and a visitor waits for them."""
    if isinstance(value, bytes):
        return gzip.compress(value, level, mtime=0)
    text = json.dumps(value, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)
