"""Hold large data that belongs to no set, for a browser to fetch over plain HTTP.

Unlike a part's options, a payload is sent only once and then stays in the browser's cache.
"""

import gzip
import hashlib
import json
import secrets
import weakref
from dataclasses import dataclass

from pages.server.browser_code import PREFIX

# Each payload is on offer for as long as the cache or some visitor holds it.
others = weakref.WeakValueDictionary[str, "Payload"]()


@dataclass(frozen=True, eq=False)
class Payload:
    """A payload is gzipped JSON, or gzipped bytes, that belongs to no set."""

    content: bytes
    private: bool
    token: str

    @classmethod
    def of(cls, value: object, private: bool) -> "Payload":
        content = zipped(value, level=7)
        token = secrets.token_hex(16) if private else hashlib.sha256(content).hexdigest()[:32]
        return cls(content, private, token)

    def offer(self) -> str:
        others[self.token] = self
        return f"{PREFIX}/payloads/{self.token}"


def zipped(value: object, level: int = 1) -> bytes:
    """Gzip bytes, or any other value as JSON.

    `level` applies to bytes. It is low, because a set has many and a visitor waits for them.
    """
    if isinstance(value, bytes):
        return gzip.compress(value, level, mtime=0)
    text = json.dumps(value, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)
