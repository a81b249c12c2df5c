"""Choices that are kept in the address bar, and controls that keep theirs there.

The server reads the link when a visitor arrives at a page. From then on the browser writes it,
because only the browser knows the face and k at every moment.
"""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.browser import host
from pca_core import Dataset
from pca_core.runtime.fits import cached_model


@dataclass
class _Choices:
    page: str | None = None
    unread: dict[str, str] = field(default_factory=dict)  # from the link that led to the page
    latest: dict[str, str] = field(default_factory=dict)  # outlives a hidden control
    shown: dict[str, str] = field(default_factory=dict)  # by the controls of this run
    resets: int = 0  # part of each control's key: a new key starts a control afresh


def begin(page: str) -> None:
    choices = st.session_state.setdefault("choices", _Choices())
    if choices.page != page:
        choices.page, choices.unread = page, st.query_params.to_dict()
    choices.shown.clear()


def recall(name: str, allowed: Container[str], default: str) -> str:
    """The visitor's latest choice or else the link's, if it is allowed."""
    choices = _choices()
    if name in choices.unread:
        choices.latest[name] = choices.unread.pop(name)
        if choices.latest[name] not in allowed:
            st.toast(f"The link’s “{name}” does not fit here, so the default is shown.")
    latest = choices.latest.get(name, default)
    return latest if latest in allowed else default


def recall_number(name: str, largest: int, default: int, smallest: int = 0) -> int:
    return int(recall(name, _Numbers(smallest, largest), str(min(default, largest))))


def connect(dataset: Dataset) -> None:
    """Show the browser the page's set, with the face and k of the link."""
    face = recall_number("face", len(dataset.images) - 1, default=0)
    host.connect(dataset, face, recall_number("k", cached_model(dataset).rank, host.DEFAULT_K))


def recall_text(name: str, pattern: str) -> str:
    """Text that matches a regular expression, or "". For choices that the browser keeps."""
    return recall(name, _Texts(pattern), "")


def remember(name: str, value: str) -> None:
    _choices().latest[name] = value


def choose(name: str, value: str) -> None:
    """Move a control to this value. For a callback."""
    remember(name, value)
    _choices().resets += 1


def keep(name: str, value: str, default: str | None = None) -> None:
    """Remember a choice, and put it in the link unless it is the default."""
    remember(name, value)
    if value != default:
        _choices().shown[name] = value


def publish(private: bool) -> None:
    """Write the link. It names neither a visitor's own set nor its labels."""
    unsaid = ("set", "colour", "pick-") if private else ()
    choices = {
        name: value for name, value in _choices().shown.items() if not name.startswith(unsaid)
    }
    host.run("link", choices=choices)


def select(label: str, name: str, options: Mapping[str, str], default: str | None = None) -> str:
    """A drop-down list of `options`, which map the value in the link to the text on screen."""
    values = list(options)
    default = values[0] if default is None else default
    start = values.index(recall(name, options, default))
    # Other options make another control, which starts from the latest choice if it can.
    key = f"{name}-{_choices().resets}-{hash(tuple(options.items())):x}"
    value = st.selectbox(label, values, start, options.__getitem__, key=key)
    keep(name, value, default)
    return value


def stepper(label: str, name: str, options: Mapping[str, str]) -> str:
    """As `select`, between buttons for the previous and the next option."""
    with st.container(horizontal=True, vertical_alignment="bottom", key="stepper"):
        before = st.empty()
        value = select(label, name, options)
        earlier, later = _around(options, value)
        before.button("Previous", disabled=not earlier, on_click=choose, args=(name, earlier))
        st.button("Next", disabled=not later, on_click=choose, args=(name, later))
    return value


def neighbours(name: str, options: Mapping[str, str], value: str) -> None:
    """A stepper's buttons again, with their titles, for the foot of a page."""
    earlier, later = _around(options, value)
    with st.container(horizontal=True, horizontal_alignment="distribute", key="neighbours"):
        if earlier:
            st.button(f"Previous: {options[earlier]}", on_click=choose, args=(name, earlier))
        if later:
            st.button(
                f"Next: {options[later]}", type="primary", on_click=choose, args=(name, later)
            )


def _around(options: Mapping[str, str], value: str) -> tuple[str, str]:
    padded = ["", *options, ""]
    return padded[padded.index(value) - 1], padded[padded.index(value) + 1]


def slider(label: str, name: str, lowest: int, highest: int, default: int) -> int:
    start = recall_number(name, highest, default, lowest)
    value = st.slider(label, lowest, highest, start, key=f"{name}-{_choices().resets}-{highest}")
    keep(name, str(value), str(default))
    return value


def steps(label: str, name: str, values: Sequence[float], default: float, unit: str = "") -> float:
    """A slider that stops at these values only."""
    texts = {f"{value:g}": value for value in values}
    start = recall(name, texts, f"{default:g}")
    key = f"{name}-{_choices().resets}-{hash(tuple(values)):x}"
    chosen = st.select_slider(label, list(texts), start, lambda text: text + unit, key=key)
    keep(name, str(chosen), f"{default:g}")
    return texts[str(chosen)]


def number(label: str, name: str, lowest: int, highest: int, default: int) -> int:
    start = recall_number(name, highest, default, lowest)
    value = st.number_input(label, lowest, highest, start, key=f"{name}-{_choices().resets}")
    keep(name, str(value), str(default))
    return value


def text(label: str, name: str, default: str, longest: int = 120) -> str:
    start = recall(name, _Texts(f".{{0,{longest}}}"), default)
    value = st.text_input(label, start, key=f"{name}-{_choices().resets}")[:longest]
    keep(name, value, default)
    return value


def toggle(label: str, name: str, default: bool = False, help: str | None = None) -> bool:
    start = recall(name, ("0", "1"), f"{default:d}") == "1"
    value = st.toggle(label, start, key=f"{name}-{_choices().resets}", help=help)
    keep(name, f"{value:d}", f"{default:d}")
    return value


def tabs(name: str, titles: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """The open tab's name in the link, and its container. Closed tabs cost nothing."""
    first = next(iter(titles))
    if name not in st.session_state:
        st.session_state[name] = titles[recall(name, titles, first)]
    containers = st.tabs(list(titles.values()), key=name, on_change="rerun")
    value, container = next(pair for pair in zip(titles, containers, strict=True) if pair[1].open)
    keep(name, value, first)
    return value, container


def reset_button(*names: str) -> None:
    """A button that returns these choices to their defaults."""
    st.button("Reset this view", key=f"reset-{names[0]}", on_click=_reset, args=names)


def _reset(*names: str) -> None:
    for name in names:
        _choices().latest.pop(name, None)
    _choices().resets += 1


def _choices() -> _Choices:
    return st.session_state["choices"]


@dataclass(frozen=True)
class _Numbers:
    smallest: int
    largest: int

    def __contains__(self, text: object) -> bool:
        digits = str(text)
        return (
            digits.isdecimal() and len(digits) < 10 and self.smallest <= int(digits) <= self.largest
        )


@dataclass(frozen=True)
class _Texts:
    pattern: str

    def __contains__(self, text: object) -> bool:
        return re.fullmatch(self.pattern, str(text), re.ASCII) is not None
