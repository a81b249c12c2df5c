"""The built-in data sets, by name."""

import os
from collections.abc import Callable
from dataclasses import dataclass

from pca_core.dataset import Dataset
from pca_core.datasets import aligned, orl, relit, yale
from pca_core.errors import InputError


@dataclass(frozen=True)
class BuiltIn:
    title: str
    credit: str
    load: Callable[[], Dataset]
    simulated_labels: tuple[str, ...] = ()


BUILT_IN = {
    "orl": BuiltIn("ORL faces", orl.CREDIT, orl.load),
    "orl-relit": BuiltIn(
        "ORL, simulated lights",
        f"The lighting is simulated. {orl.CREDIT}",
        relit.load,
        simulated_labels=("lighting",),
    ),
    "orl-aligned": BuiltIn(
        "ORL, aligned", f"Aligned, and then mirrored. {orl.CREDIT}", aligned.load
    ),
    "yale": BuiltIn("Yale faces", yale.CREDIT, yale.load),
}


def load_dataset(name_or_path: str | os.PathLike[str]) -> Dataset:
    """A built-in set at its native size: "orl", "orl-relit", "orl-aligned" or "yale"."""
    if name_or_path not in BUILT_IN:
        raise InputError(
            f"There is no data set called {str(name_or_path)!r}. "
            f"Choose one of: {', '.join(BUILT_IN)}."
        )
    return BUILT_IN[str(name_or_path)].load()
