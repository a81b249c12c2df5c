"""A visitor's choices start from the link, are changed by controls, and go back into it.

A view declares each link parameter by asking for its value. `Choices.parameters` is the table of
those declarations. What a link holds, and what Reset resets, both follow from that table.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from pages.browser.parts import Linked, Parts, unseen
from pca_core import Dataset
from pca_core.runtime.fits import cached_model
from pca_core.runtime.hosting import FOR_ALL

DEFAULT_K = 10
HAS_PHOTO = "_photo"
MIRROR = "_mirror"
# These describe the device, so no link sets them. The site's scripts know them by the underscore.
OF_THE_DEVICE = (HAS_PHOTO, MIRROR)
BARE = "bare"
COLOUR = "rgb"

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Parameter:
    """This says how one choice relates to the link."""

    in_browser: bool = False  # a part applies it and writes it into the link, without the server
    private: bool = False  # it never enters a link
    of_view: bool = False  # it belongs to the open view, and not to the page around it


def _of_every_page() -> dict[str, Parameter]:
    device = dict.fromkeys(OF_THE_DEVICE, Parameter(private=True))
    return {**device, BARE: Parameter(), COLOUR: Parameter()}


def has_private_labels(dataset: Dataset) -> bool:
    """Tell whether the names and values of a set's labels must stay out of links."""
    return dataset.private and dataset.name not in FOR_ALL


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
    shown: dict[str, str] = field(default_factory=dict)  # in this run, if not the default
    parameters: dict[str, Parameter] = field(default_factory=_of_every_page)  # of this run
    is_in_view: bool = False  # whether the page has come to its view: see `begin_view`
    notices: list[str] = field(default_factory=list)  # still to be shown
    credit: str = ""  # for the images on show, if any are
    static: bool = False  # whether the view is for the static site, where no server answers
    sets: Sequence[str] | None = None  # that the static site holds, which need not be all
    shows_link: bool = False  # whether a link led here, and no photo has been given since
    resets: int = 0  # part of each widget's key: a new key starts it afresh

    def begin_run(self) -> None:
        """Forget what the last run of the page has declared and shown."""
        self.parameters = _of_every_page()
        self.is_in_view = False
        self.shown.clear()

    def begin_view(self) -> None:
        """Count every choice that is declared from now on as one that Reset resets."""
        self.is_in_view = True

    def declare(self, name: str, *, in_browser: bool = False, private: bool = False) -> None:
        """Enter a choice into the table. Only its first declaration in a run counts."""
        self.parameters.setdefault(name, Parameter(in_browser, private, self.is_in_view))

    @property
    def link(self) -> dict[str, str]:
        """Return the server's share of the link. The parts in the browser add theirs."""
        private = self.private_names
        return {name: value for name, value in self.shown.items() if name not in private}

    @property
    def private_names(self) -> list[str]:
        return [name for name, parameter in self.parameters.items() if parameter.private]

    @property
    def names_to_reset(self) -> list[str]:
        """Return the choices of the open view. A part resets its own by itself."""
        return [
            name
            for name, parameter in self.parameters.items()
            if parameter.of_view and not parameter.in_browser
        ]

    def recall(self, name: str, allows: Callable[[str], object], default: str) -> str:
        """Return the visitor's latest choice or else the link's, if it is allowed."""
        self.declare(name)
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
        """Declare a number that a part applies, and writes into the link, by itself."""
        self.declare(name, in_browser=True)
        value = self.recall_number(name, highest, default, lowest)
        return Linked(name, value, limits=(lowest, highest))

    def linked_text(
        self, name: str, pattern: str, default: str = "", private: bool = False
    ) -> Linked:
        self.declare(name, in_browser=True, private=private)
        return Linked(name, self.recall_text(name, pattern, default), pattern=pattern)

    def remember(self, name: str, value: object, default: object = None) -> None:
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
        """Tell whether the browser holds a visitor's photo. A view learns nothing more."""
        return self.toggle("Your photo", HAS_PHOTO).value

    def is_bare(self) -> bool:
        """Tell whether one lab or view is to stand alone, as in a frame on a slide."""
        return self.toggle("Alone", BARE).value

    def select(
        self,
        label: str,
        name: str,
        options: Mapping[str, str],
        default: str | None = None,
        private: bool = False,
    ) -> Control[str]:
        self.declare(name, private=private)
        default = default or next(iter(options))
        self.remember(name, value := self.recall(name, options.__contains__, default), default)
        return Control("select", label, name, value, options)

    def steps(
        self, label: str, name: str, values: Sequence[float], default: float, unit: str = ""
    ) -> Control[float]:
        """Return a slider that stops at these values only."""
        numbers = {f"{value:g}": value for value in values}
        options = {text: text + unit for text in numbers}
        chosen = self.select(label, name, options, f"{default:g}").value
        return Control("steps", label, name, numbers[chosen], options)

    def slider(
        self, label: str, name: str, lowest: int, highest: int, default: int
    ) -> Control[int]:
        self.remember(name, value := self.recall_number(name, highest, default, lowest), default)
        return Control("slider", label, name, int(value), {}, (lowest, highest))

    def toggle(
        self, label: str, name: str, default: bool = False, help: str | None = None
    ) -> Control[bool]:
        self.remember(name, value := self.recall_text(name, "[01]", f"{default:d}"), f"{default:d}")
        return Control("toggle", label, name, value == "1", help=help)
