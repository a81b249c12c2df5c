"""A view asks for scripts that draw in the browser with `Parts`. See `js/contract.js`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from pca_core import Dataset


@dataclass(frozen=True)
class Linked:
    """This is an option of a part that comes from the link, and that the view does not use.

    The app sends its `value`. The static site is written before anybody has opened a link, so it
    sends all of this, and `site/js/linked.js` takes the link's value if that is allowed.
    """

    name: str  # in the link
    value: int | str
    limits: tuple[int, int] | None = None  # that a number must keep
    pattern: str | None = None  # that a text must match


@dataclass(frozen=True)
class Parts:
    key: str  # unique on the page
    names: Sequence[str]  # "slider" is in `js/parts/`, and "mix/pad" in `pages/mix/js/`
    dataset: Dataset | None = None
    _: KW_ONLY
    options: Mapping[str, object] = field(default_factory=dict)
    layout: str | None = "lab"  # the class `ef-layout-NAME`, or None if there is nothing to show
    # By name, for what a part sends. Each is called before the page runs again.
    handlers: Mapping[str, Callable[[Any], object]] = field(default_factory=dict)
    files: Sequence[str] = ()  # kinds of the set's files that only these parts fetch

    def options_with(self, resolve: Callable[[Linked], object]) -> dict[str, object]:
        """Return all that `js/mounting.js` needs besides the set, with each `Linked` resolved."""

        def resolved(value: Any) -> Any:
            if isinstance(value, Mapping):
                return {name: resolved(inner) for name, inner in value.items()}
            return resolve(value) if isinstance(value, Linked) else value

        return {"layout": self.layout, "parts": self.names, **resolved(self.options)}


def lab(key: str, names: Sequence[str], dataset: Dataset | None = None, **options: object) -> Parts:
    """Ask for parts that stand one under another."""
    return Parts(key, names, dataset, options=options)


def unseen(name: str, dataset: Dataset | None = None, **options: object) -> Parts:
    """Ask for a part that takes no room."""
    return Parts(name.replace("/", "-"), [name], dataset, options=options, layout=None)


def k_bar(dataset: Dataset, key: str) -> Parts:
    """Ask for the face and the slider in one bar, for views that need room for something else."""
    return Parts(f"bar-{key}", ["pair", "slider", "readouts"], dataset, layout="bar")


def report(dataset: Dataset) -> Parts:
    """Runs the page again when the face, or k, has changed: see `mounting.reported`."""
    return Parts("report", ["report"], dataset, layout=None, handlers={"view": lambda _: None})
