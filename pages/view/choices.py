"""A visitor's choices, which start from the link and go back into it, and controls for them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from pages.browser.parts import Linked, Parts, unseen
from pca_core import Dataset
from pca_core.runtime.fits import cached_model

DEFAULT_K = 10
# Choices that start with an underscore describe the device, so no link sets or holds them.
HAS_PHOTO = "_photo"
MIRROR = "_mirror"
BARE = "bare"
COLOUR = "rgb"

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Control(Generic[Value]):
    kind: Literal["select", "steps", "slider", "toggle"]
    label: str
    name: str  # in the link
    value: Value
    options: Mapping[str, str] = field(
        default_factory=dict
    )  # from the link's words to the screen's
    limits: tuple[int, int] = (0, 1)
    help: str | None = None


@dataclass
class Choices:
    unread: dict[str, str] = field(default_factory=dict)  # from the link that led to the page
    latest: dict[str, str] = field(default_factory=dict)  # outlives a hidden control
    shown: dict[str, str] = field(default_factory=dict)  # for the link, by this run's controls
    notices: list[str] = field(default_factory=list)  # still to be shown
    credit: str = ""  # for the images on show, if any are
    static: bool = False  # whether the view is for the static site, where no server answers
    sets: Sequence[str] | None = None  # that the static site holds, which need not be all
    shows_link: bool = False  # whether a link led here, and no photo has been given since
    resets: int = 0  # part of each widget's key: a new key starts it afresh

    def recall(self, name: str, allows: Callable[[str], object], default: str) -> str:
        """The visitor's latest choice or else the link's, if it is allowed."""
        if name in self.unread:
            self.latest[name] = self.unread.pop(name)
            if not allows(self.latest[name]):
                notice = f"The link’s “{name}” does not fit here, so the default is shown."
                self.notices.append(notice)
        latest = self.latest.get(name, default)
        return latest if allows(latest) else default

    def recall_number(self, name: str, highest: int, default: int, lowest: int = 0) -> int:
        def allows(text: str) -> bool:
            return text.isdecimal() and len(text) < 10 and lowest <= int(text) <= highest

        return int(self.recall(name, allows, str(min(default, highest))))

    def recall_text(self, name: str, pattern: str, default: str = "") -> str:
        return self.recall(name, re.compile(pattern, re.ASCII).fullmatch, default)

    def linked_number(self, name: str, highest: int, default: int, lowest: int = 0) -> Linked:
        """As `recall_number`, for a part that keeps the choice in the link by itself."""
        value = self.recall_number(name, highest, default, lowest)
        return Linked(name, value, limits=(lowest, highest))

    def linked_text(self, name: str, pattern: str, default: str = "") -> Linked:
        return Linked(name, self.recall_text(name, pattern, default), pattern=pattern)

    def keep(self, name: str, value: object, default: object = None) -> None:
        """Remember a choice, and put it in the link unless it is the default."""
        self.latest[name] = str(value)
        if value != default:
            self.shown[name] = str(value)

    def change(self, changes: Mapping[str, str | None]) -> None:
        """Move controls to these values, or with None, to their defaults."""
        self.latest = {k: v for k, v in {**self.latest, **changes}.items() if v is not None}
        self.resets += 1

    def connection(self, dataset: Dataset, depth: int | None = None) -> Parts:
        """Shows the browser the page's set. The face and k count only when a link is opened.

        A page that needs only the first eigenfaces gives their number as `depth`.
        """
        face = self.linked_number("face", len(dataset.images) - 1, default=0)
        k = self.linked_number("k", cached_model(dataset).rank, DEFAULT_K)
        return unseen("connection", dataset, face=face, k=k, defaultK=DEFAULT_K, depth=depth)

    def has_photo(self) -> bool:
        """Whether the browser holds a photo of the visitor's, which is all that a view learns."""
        return self.toggle("Your photo", HAS_PHOTO).value

    def is_bare(self) -> bool:
        """Whether one lab or view is to stand alone, as in a frame on a slide."""
        return self.toggle("Alone", BARE).value

    def select(
        self, label: str, name: str, options: Mapping[str, str], default: str | None = None
    ) -> Control[str]:
        default = default or next(iter(options))
        self.keep(name, value := self.recall(name, options.__contains__, default), default)
        return Control("select", label, name, value, options)

    def steps(
        self, label: str, name: str, values: Sequence[float], default: float, unit: str = ""
    ) -> Control[float]:
        """A slider that stops at these values only."""
        numbers = {f"{value:g}": value for value in values}
        options = {text: text + unit for text in numbers}
        chosen = self.select(label, name, options, f"{default:g}").value
        return Control("steps", label, name, numbers[chosen], options)

    def slider(
        self, label: str, name: str, lowest: int, highest: int, default: int
    ) -> Control[int]:
        self.keep(name, value := self.recall_number(name, highest, default, lowest), default)
        return Control("slider", label, name, int(value), {}, (lowest, highest))

    def toggle(
        self, label: str, name: str, default: bool = False, help: str | None = None
    ) -> Control[bool]:
        self.keep(name, value := self.recall_text(name, "[01]", f"{default:d}"), f"{default:d}")
        return Control("toggle", label, name, value == "1", help=help)
