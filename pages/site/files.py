"""Write the site's data files, compressed and named by a hash of their content."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from pages.server import browser_code, files_of_sets, payloads
from pca_core import Dataset

PACKED = browser_code.PREFIX.replace("_live", "_packed")  # `download` in `network.js` unpacks these
PLOTLY = f"{PACKED}/plotly.min.js"


class Folder:
    """This takes files as a dictionary does, and writes them to a folder."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __contains__(self, address: str) -> bool:
        return (self._path / address).exists()

    def __setitem__(self, address: str, content: bytes) -> None:
        (self._path / address).parent.mkdir(parents=True, exist_ok=True)
        (self._path / address).write_bytes(content)


Store = Folder | dict[str, bytes]


class Files:
    """This writes the site's files. One that is there already is the same, and is kept."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._kinds_written: set[tuple[str, str]] = set()
        self.needed: dict[str, None] = {}  # every address that it was asked for, in that order

    def write(self, address: str, content: bytes) -> str:
        if address not in self._store:
            self._store[address] = content
        self.needed[address] = None
        return address

    def json(self, text: str) -> str:
        address = f"{PACKED}/views/{hashlib.sha256(text.encode()).hexdigest()[:16]}.json"
        return self.write(address, gzip.compress(text.encode(), 6, mtime=0))

    def with_pictures(self, html: str) -> str:
        """Move large pictures out of HTML into files, because many states share them."""

        def copied(found: re.Match[str]) -> str:
            name = hashlib.sha256(found[1].encode()).hexdigest()[:16]
            return self.write(
                f"{browser_code.PREFIX}/pictures/{name}.png", base64.b64decode(found[1])
            )

        return re.sub(r"data:image/png;base64,([\w+/=]{2000,})", copied, html)

    def of_set(self, dataset: Dataset, kinds: Iterable[str], most: Mapping[str, int]) -> str:
        """Write these kinds of a set's files, all of each or `most`, and return their address."""
        address = files_of_sets.offer(dataset).replace(browser_code.PREFIX, PACKED)
        for kind in kinds:
            if (address, kind) in self._kinds_written:
                continue
            self._kinds_written.add((address, kind))
            for index in range(most[kind]) if kind in most else count():
                name = address + kind.replace(".", f"-{index}.")
                if name in self._store:
                    self.needed[name] = None
                    continue
                if not (content := files_of_sets.file(dataset, kind, index)):
                    break
                if kind == "basis.bin":  # which the app packs in a hurry
                    content = gzip.compress(gzip.decompress(content), 6, mtime=0)
                self.write(name, content)
        return address

    def with_payloads(self, options: object) -> str:
        """Return options as JSON, with a copy of every payload that they name."""

        def copied(address: re.Match[str]) -> str:
            return self.write(
                f"{PACKED}/payloads/{address[1]}", payloads.others[address[1]].content
            )

        text = json.dumps(options, separators=(",", ":"))
        return re.sub(rf"{browser_code.PREFIX}/payloads/(\w{{32}})", copied, text)
