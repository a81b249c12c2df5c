"""A view yields these blocks, and `drawing.show` puts them on screen.

Nothing here knows Streamlit, so the site can draw the same views. A plain string is Markdown.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias

from pages.browser.parts import Parts
from pages.view.charts import HEIGHT, Chart
from pages.view.choices import Choices, Control
from pca_core.datasets.published import Published

Gap = Literal["xsmall", "small", "medium", "large"]
Align = Literal["top", "center", "bottom"]


@dataclass(frozen=True)
class Text:
    kind: Literal[
        "caption",
        "heading",
        "info",
        "warning",
        "success",
        "html",
        "latex",
        "text",
        "code",
        "python",
    ]
    text: str


@dataclass(frozen=True)
class Box:
    blocks: Iterable["Block"]
    key: str | None = None  # style sheets find it by the class `st-key-KEY`
    row: Align | None = None  # side by side, lined up like this
    gap: Gap | None = "small"


@dataclass(frozen=True)
class Columns:
    """Columns stand side by side, and on a phone one under another."""

    columns: Sequence[Iterable["Block"]]
    widths: Sequence[float] = ()
    gap: Gap = "medium"
    align: Align = "top"
    border: bool = False


@dataclass(frozen=True)
class FoldOut:
    title: str
    blocks: Iterable["Block"]
    open: bool = False


@dataclass(frozen=True)
class Tabs:
    control: Control[str]
    blocks: Iterable["Block"]  # of the open tab; closed ones cost nothing


@dataclass(frozen=True)
class Button:
    label: str
    changes: Mapping[str, str | None]  # to the choices, where None is the default. Empty disables.
    primary: bool = False


@dataclass(frozen=True)
class Download:
    label: str
    file_name: str
    make: Callable[[], bytes | str] | None  # None disables
    wide: bool = False


@dataclass(frozen=True)
class PageLink:
    label: str
    path: str
    icon: str
    query: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Score:
    title: str
    value: str
    detail: str | None = None


@dataclass(frozen=True)
class Plot:
    figure: Chart
    key: str
    alt: str
    height: int = HEIGHT


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    answers: Mapping[str, Text]  # what each option is told


@dataclass(frozen=True)
class Offer:
    """An offer is the way to get the built-in set `name`, if it is not on this machine."""

    name: str
    title: str
    published: Published


@dataclass(frozen=True)
class Working:
    """This text is shown while the view takes long to yield its next block."""

    text: str


# A function stands for what only the app can do, such as taking an upload. It draws itself.
Block: TypeAlias = (
    str
    | Text
    | Box
    | Columns
    | FoldOut
    | Tabs
    | Control[object]
    | Button
    | Download
    | PageLink
    | Score
    | Plot
    | Parts
    | Question
    | Offer
    | Working
    | Callable[[], object]
)
View = Iterator[Block]

caption = partial(Text, "caption")
heading = partial(Text, "heading")
info = partial(Text, "info")
warning = partial(Text, "warning")


def html(markup: str) -> Text:
    """Return a block of HTML. If it holds a row of figures, all of it is saved as one figure."""
    return Text("html", f'<div class="ef-html">{markup}</div>')


def lead(text: str) -> Box:
    """Return the sentence that opens a page."""
    return Box([text], "lead")


def notes(*texts: str) -> Box:
    return Box([Columns([[text] for text in texts], gap="large")], "notes")


def reset_button(choices: Choices) -> Button:
    """Return a button that resets every choice which the open view has declared so far."""
    return Button("Reset this view", dict.fromkeys(choices.names_to_reset))
