"""Turn a view's blocks into HTML, as `shell/drawing.py` draws them with Streamlit.

Containers keep Streamlit's classes, `st-key-KEY`, so that one style sheet serves the app too.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Any

from pages.browser.parts import Parts
from pages.site.files import PLOTLY, Files
from pages.site.prose import coloured_code, formula, prose
from pages.view import blocks as b
from pages.view.choices import Control
from pages.view.feature import SitePlan

USUAL_FILES = ("manifest.json", "basis.bin", "thumbnails.jpg")
GAPS = {None: 0, "xsmall": 0.5, "small": 1, "medium": 2, "large": 4}  # rem
ALIGNS = {"top": "start", "center": "center", "bottom": "end"}


def tag(name: str, inner: str = "", /, **attributes: object) -> str:
    """Return an HTML element.

    `inner` is HTML, and attributes are escaped. `data_key` becomes data-key, and `class_` becomes
    class.
    """
    given = {k.strip("_").replace("_", "-"): v for k, v in attributes.items() if v is not None}
    written = "".join(f' {k}="{escape(str(v))}"' for k, v in given.items() if v is not False)
    return f"<{name}{written}>" + ("" if name == "input" else f"{inner}</{name}>")


@dataclass
class Renderer:
    files: Files
    plan: SitePlan
    pages: tuple[str, ...]  # that a link may lead to
    figures: dict[int, tuple[object, str]]  # by id, the address of each that is written already
    controls: list[Control[Any]] = field(default_factory=list)  # that it has met
    changes: list[dict[str, str | None]] = field(default_factory=list)  # that its buttons make

    def html(self, view: Iterable[b.Block]) -> str:
        return "".join(map(self._block, view))

    def _block(self, block: b.Block) -> str:
        match block:
            case str():
                return tag("div", prose(block), class_="prose")
            case b.Text(kind, text):
                return _text(kind, text)
            case b.Box(blocks, key, row, gap):
                look = ("row" if row else "stack") + (f" st-key-{key}" if key else "")
                style = f"--gap: {GAPS[gap]}rem" + (f"; align-items: {ALIGNS[row]}" if row else "")
                return tag("div", self.html(blocks), class_=look, style=style)
            case b.Columns(columns, widths, gap, align, _):
                inner = "".join(tag("div", self.html(each), class_="stack") for each in columns)
                tracks = " ".join(f"minmax(0, {w}fr)" for w in widths or [1] * len(columns))
                style = f"--tracks: {tracks}; --gap: {GAPS[gap]}rem; align-items: {ALIGNS[align]}"
                return tag("div", inner, class_="columns", style=style)
            case b.FoldOut(title, blocks, is_open):
                inner = tag("summary", prose(title, inline=True)) + self._block(b.Box(blocks))
                return tag("details", inner, open=is_open, data_fold=title)
            case b.Tabs(control, blocks):
                return self._tabs(control) + tag(
                    "div", self.html(blocks), class_="stack", role="tabpanel"
                )
            case Control():
                return self._control(block)
            case b.Button(label, changes, primary):
                self.changes.append(dict(changes))
                return tag(
                    "button",
                    prose(label, inline=True),
                    class_="primary" if primary else None,
                    data_changes=json.dumps(changes),
                    disabled=not changes,
                )
            case b.PageLink(path=path) if path not in self.pages:
                return ""
            case b.PageLink(label, path, _, query):
                address = f"{path}/?" + "&".join(f"{name}={value}" for name, value in query.items())
                return tag("a", prose(label, inline=True), href=address, class_="page-link")
            case b.Score(title, value, detail):
                texts = zip(("span", "b", "small"), (title, value, detail or ""), strict=True)
                return tag(
                    "p", "".join(tag(name, escape(text)) for name, text in texts), class_="score"
                )
            case b.Plot():
                return self._plot(block)
            case Parts():
                return self._parts(block)
            case b.Question(key, text, answers):
                options = (
                    tag(
                        "label",
                        tag("input", type="radio", name=key)
                        + tag("span", prose(option, inline=True)),
                    )
                    + self._block(answer)
                    for option, answer in answers.items()
                )
                return tag("fieldset", tag("legend", prose(text, inline=True)) + "".join(options))
            case b.Working() | b.Offer():
                return ""
        raise TypeError(f"{block!r} needs a server. Leave it out where `choices.static` is true.")

    def _plot(self, plot: b.Plot) -> str:
        if id(plot.figure) not in self.figures:
            self.figures[id(plot.figure)] = plot.figure, self.files.json(plot.figure.to_json())
        self.files.needed[PLOTLY] = None
        return tag(
            "div",
            class_=f"st-key-{plot.key}",
            data_key=plot.key,
            data_plot=self.figures[id(plot.figure)][1],
            aria_label=plot.alt,
            role="figure",
            style=f"height: {plot.height}px",
        )

    def _tabs(self, control: Control[str]) -> str:
        self.controls.append(control)
        tabs = (
            tag(
                "button",
                escape(title),
                role="tab",
                aria_selected=str(value == control.value).lower(),
                data_changes=json.dumps({control.name: value}),
            )
            for value, title in control.options.items()
        )
        return tag("div", "".join(tabs), role="tablist")

    def _control(self, control: Control[Any]) -> str:
        self.controls.append(control)
        label = tag("span", prose(control.label, inline=True))
        named = {"name": control.name, "aria_label": control.label.strip("*")}
        if control.kind == "toggle":
            box = tag("input", type="checkbox", checked=control.value, name=control.name)
            return tag("label", box + label, class_="switch", title=control.help)
        if control.kind == "select":
            options = (
                tag("option", escape(words), value=value, selected=value == control.value)
                for value, words in control.options.items()
            )
            return tag("label", label + tag("select", "".join(options), **named))
        stops = stops_of(control)
        place = list(stops).index(f"{control.value:g}")
        texts = json.dumps(list(stops.items()))
        slider = tag(
            "input", type="range", max=len(stops) - 1, value=place, data_stops=texts, **named
        )
        return tag("label", label + tag("output", escape(list(stops.values())[place])) + slider)

    def _parts(self, parts: Parts) -> str:
        kinds = (*USUAL_FILES, *self.plan.files, *parts.files)
        address = parts.dataset and self.files.of_set(parts.dataset, kinds, self.plan.most_files)
        data = {"set": address, **parts.options_with(lambda linked: {"$linked": vars(linked)})}
        key = f"{'parts' if parts.layout else 'unseen'}-{parts.key}"
        text = self.files.with_payloads(data)
        return tag("div", class_=f"st-key-{key}", data_key=key, data_parts=text)


def stops_of(control: Control[Any]) -> dict[str, str]:
    """Return a control's values as the link writes them, each with its text on screen."""
    if control.kind == "toggle":
        return {"0": "", "1": ""}
    whole = range(control.limits[0], control.limits[1] + 1)
    return dict(control.options) or {str(number): str(number) for number in whole}


def _text(kind: str, text: str) -> str:
    match kind:
        case "heading":
            return tag("h3", prose(text, inline=True))
        case "html":
            return tag("div", text, class_="html")
        case "latex":
            return formula(text, {"display_mode": True})
        case "text" | "code" | "python":
            return tag("pre", coloured_code(text, kind))
    return tag(
        "div", prose(text), class_=f"prose {kind}", role=None if kind == "caption" else "status"
    )
