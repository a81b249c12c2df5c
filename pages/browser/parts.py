"""A request for scripts that draw in the browser. `js/contract.js` describes such a part."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pca_core import Dataset


@dataclass(frozen=True)
class Parts:
    key: str  # unique on the page
    names: Sequence[str]  # "slider" is in `js/parts/`, and "mix/pad" in `pages/mix/js/`
    dataset: Dataset | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    layout: str | None = "lab"  # the class `ef-layout-NAME`, or None if there is nothing to show
    # By name, for what a part sends. Each is called before the page runs again.
    handlers: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)


def lab(key: str, names: Sequence[str], dataset: Dataset | None = None, **options: object) -> Parts:
    """Parts one under another."""
    return Parts(key, names, dataset, options)


def unseen(name: str, dataset: Dataset | None = None, **options: object) -> Parts:
    """A part that takes no room. With the option `chart`, it draws on the plot of that key."""
    return Parts(
        f"{name.replace('/', '-')}-{options.get('chart')}", [name], dataset, options, layout=None
    )


def k_bar(dataset: Dataset, key: str) -> Parts:
    """The face and the slider, for views that need the room for something else."""
    return Parts(f"bar-{key}", ["pair", "slider", "readouts"], dataset, layout="bar")


def report(dataset: Dataset, with_k: bool) -> Parts:
    """Runs the page again when the face, or k, has changed: see `host.reported`."""
    return Parts("report", ["report"], dataset, {"withK": with_k}, None, {"view": lambda _: None})
