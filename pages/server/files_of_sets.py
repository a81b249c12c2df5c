"""Serve the files that a browser fetches about a set, such as its basis and its faces.

Each file is made when it is first asked for. The address of a set holds a hash of its contents.
A visitor's own set also has a secret in that hash, and no browser cache may keep it.
"""

import weakref
from collections.abc import Callable

from pages.server.browser_code import PREFIX
from pages.server.payloads import zipped
from pca_core import Dataset
from pca_core.runtime.cache import shared

Make = Callable[[Dataset, int], object]
KINDS: dict[str, tuple[Callable[[Dataset], float], Callable[[Dataset, int], bytes]]] = {}
# Each set is on offer for as long as the cache or some visitor holds it.
sets = weakref.WeakValueDictionary[str, Dataset]()


def set_file(kind: str, count: Callable[[Dataset], float] = lambda _: 1) -> Callable[[Make], Make]:
    """Give every set `count` files of a kind: "face.json" is face-0.json, face-1.json and so on.

    The decorated function takes a set and an index, and returns bytes or a value for JSON.
    """

    def register(make: Make) -> Make:
        KINDS[kind] = count, shared.remember(lambda dataset, index: zipped(make(dataset, index)))
        return make

    return register


def file(dataset: Dataset, kind: str, index: int = 0) -> bytes | None:
    """Return one file of a set, gzipped, or None if there is no such file."""
    exists = kind in KINDS and index < KINDS[kind][0](dataset)
    return KINDS[kind][1](dataset, index) if exists else None


def offer(dataset: Dataset) -> str:
    """Make a set's files available, and return their address relative to the page."""
    token = dataset.fingerprint[:32]
    sets[token] = dataset
    return f"{PREFIX}/sets/{token}/"
