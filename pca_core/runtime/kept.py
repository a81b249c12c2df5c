"""Slow results that are kept in the data folder. Losing one costs only time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from pca_core.arrays import Array
from pca_core.images.archives import UNREADABLE
from pca_core.images.dataset import Dataset
from pca_core.runtime.paths import data_folder, staging

SLOW_FIT = 10**9  # multiplications in its largest product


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


def kept_for(
    dataset: Dataset, what: str, key: str, make: Callable[[], dict[str, Array]]
) -> dict[str, Array]:
    """As `kept`, for what is made from a built-in set that is slow to fit. No other is written."""
    n, d = len(dataset.images), dataset.images[0].size
    if dataset.private or dataset.traits.standardised or n * d * min(n, d) < SLOW_FIT:
        return make()
    name = "-".join(map(str, (what, dataset.name, *dataset.images.shape)))
    return kept(name, f"{dataset.pixel_digest} {key}", make)
