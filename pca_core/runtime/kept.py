"""Slow results that are kept in the data folder. Losing one costs only time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from pca_core.arrays import Array
from pca_core.images.archives import UNREADABLE
from pca_core.runtime.paths import data_folder, staging


def kept(name: str, key: str, make: Callable[[], dict[str, Array]]) -> dict[str, Array]:
    """`key` must change with the input and with the recipe. Only the latest one is kept."""
    path = data_folder() / f"prepared-{name}.npz"
    with suppress(*UNREADABLE, ValueError, KeyError), np.load(path) as saved:
        if saved["key"] == key:
            return {part: saved[part] for part in saved if part != "key"}
    arrays: dict[str, Any] = make()
    with suppress(OSError), staging() as folder:
        np.savez(folder / path.name, key=key, **arrays)
    return arrays
