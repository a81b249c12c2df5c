"""Keep slow results in the data folder. Losing one costs only time."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from pca_core.arrays import Array
from pca_core.images.archives import UNREADABLE
from pca_core.images.dataset import Dataset
from pca_core.runtime.paths import data_folder, staging
from pca_core.writing import clear_unfinished

MOST_BYTES = 500 * 10**6
SLOW_FIT = 5 * 10**9  # multiplications in its largest product: about a third of a second

# Read now, because a file that is edited while the app runs is not the code that is running.
_SOURCES = sorted(Path(__file__).parents[1].rglob("*.py"))
CODE_DIGEST = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()


def cached_on_disk(name: str, key: str, make: Callable[[], dict[str, Array]]) -> dict[str, Array]:
    """Return the result of `make`, stored on disk.

    Another `key`, or changed code, makes it again.
    """
    path = data_folder() / f"prepared-{name}.npz"
    key = f"{CODE_DIGEST} {key}"
    with suppress(*UNREADABLE, ValueError, KeyError), np.load(path) as saved:
        if saved["key"] == key:
            with suppress(OSError):
                path.touch()  # so that it counts as recently used
            return {part: saved[part] for part in saved if part != "key"}
    arrays: dict[str, Any] = make()
    with suppress(OSError), staging() as folder:
        np.savez(folder / path.name, key=key, **arrays)
    prune()
    return arrays


def cached_if_slow(
    dataset: Dataset, what: str, make: Callable[[], dict[str, Array]], key: str = ""
) -> dict[str, Array]:
    """Return the result of `make`, stored on disk only for a built-in set that is slow to fit."""
    n, d = len(dataset.images), dataset.images[0].size
    if dataset.private or dataset.traits.standardised or n * d * min(n, d) < SLOW_FIT:
        return make()
    name = "-".join(map(str, (what, dataset.name, *dataset.images.shape)))
    return cached_on_disk(name, f"{dataset.pixel_digest} {key}", make)


def prune() -> None:
    """Keep the most recently used files, up to MOST_BYTES. Downloads are not among them."""
    with suppress(OSError):  # the folder may be read-only, or another process may be pruning it
        clear_unfinished(data_folder())
        files = {file: file.stat() for file in data_folder().glob("prepared-*.npz")}
        room = MOST_BYTES
        for file in sorted(files, key=lambda file: files[file].st_mtime_ns, reverse=True):
            if files[file].st_size > room:
                file.unlink()
            else:
                room -= files[file].st_size
