"""Collect the scripts and styles that a browser fetches, under versioned addresses.

The version is a hash of all the code, so a copy in a browser's cache is never out of date.
"""

import hashlib
import posixpath
import re

from pca_core.runtime.disk_cache import CODE_DIGEST
from pca_core.runtime.paths import PAGES

CODE = {
    file.relative_to(PAGES).as_posix(): file.read_text("utf-8").encode()  # with any line ends
    for file in sorted([*PAGES.rglob("*.js"), *PAGES.rglob("*.css")])
}
_PYTHON = [file.read_bytes() for file in sorted(PAGES.rglob("*.py"))]
VERSION = hashlib.sha256(b"".join([*CODE.values(), *_PYTHON, CODE_DIGEST.encode()])).hexdigest()
PREFIX = f"_live/{VERSION[:12]}"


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
