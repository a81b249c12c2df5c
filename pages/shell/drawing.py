"""Draw a view's blocks with Streamlit."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

import streamlit as st

from pages.browser import mounting
from pages.browser.parts import Parts
from pages.server import session_store
from pages.shell import download_dialog
from pages.shell.url_state import choices
from pages.view import blocks as b
from pages.view import charts
from pages.view.choices import Control


def show(view: Iterable[b.Block], place: Any = None) -> None:
    blocks = iter(view)
    with place or nullcontext():
        for block in blocks:
            while isinstance(block, b.Working):
                with st.spinner(block.text, show_time=True):
                    block = next(blocks)
            _show(block)


def _show(block: b.Block) -> None:
    match block:
        case str():
            st.markdown(block)
        case b.Text("heading", text):
            st.subheader(text, anchor=False)
        case b.Text("code", text):
            st.code(text, language=None)
        case b.Text("python", text):
            st.code(text, language="python", wrap_lines=True)
        case b.Text(kind, text):
            getattr(st, kind)(text)
        case b.Box(blocks, key, row, gap):
            align = row or "top"
            show(
                blocks,
                st.container(key=key, horizontal=bool(row), vertical_alignment=align, gap=gap),
            )
        case b.Columns(columns, widths, gap, align, border):
            places = st.columns(
                widths or len(columns), gap=gap, vertical_alignment=align, border=border
            )
            for blocks, place in zip(columns, places, strict=True):
                show(blocks, place)
        case b.FoldOut(title, blocks, is_open):
            show(blocks, st.expander(title, is_open))
        case b.Tabs(Control(name=name, value=value, options=titles), blocks):
            st.session_state.setdefault(name, titles[value])
            tabs = st.tabs(list(titles.values()), key=name, on_change=_open, args=(name, titles))
            show(blocks, tabs[list(titles).index(value)])
        case Control():
            _control(block)
        case b.Button(label, changes, primary):
            look: Any = "primary" if primary else "secondary"
            change = partial(choices().change, changes)
            st.button(label, on_click=change, type=look, disabled=not changes)
        case b.Download(label, name, make, wide):
            look = {"icon": ":material/download:", "width": "stretch"} if wide else {}
            content = session_store.lend(make) if make else ""
            st.download_button(label, content, name, on_click="ignore", disabled=not make, **look)
        case b.PageLink(label, path, icon, query):
            page = st.session_state["pages"][path]
            st.page_link(page, label=label, icon=f":material/{icon}:", query_params=query)
        case b.Score(title, value, detail):
            st.metric(title, value, detail, delta_color="off", delta_arrow="off")
        case b.Plot(figure, key, alt, height):
            st.container(key=key).plotly_chart(figure, height=height, config=charts.CONFIG, alt=alt)
        case Parts():
            mounting.mount(block)
        case b.Question(key, text, answers):
            if answer := st.radio(text, list(answers), index=None, key=key):
                _show(answers[answer])
        case b.Offer(name, title, published):
            download_dialog.offer(name, title, published)
        case _ if callable(block):
            block()


def _control(control: Control[Any]) -> None:
    label, value, options = control.label, control.value, control.options
    # Other options make another widget, which starts from the latest choice if it can.
    key = f"{control.name}-{choices().resets}-{hash((*options.items(), control.limits)):x}"
    common: Any = {"key": key, "on_change": partial(_take, control.name, key), "help": control.help}
    words = options.__getitem__
    match control.kind:
        case "select":
            index = list(options).index(value)
            st.selectbox(label, list(options), index=index, format_func=words, **common)
        case "steps":
            st.select_slider(label, list(options), value=f"{value:g}", format_func=words, **common)
        case "slider":
            st.slider(label, *control.limits, value=value, **common)
        case "toggle":
            st.toggle(label, value, **common)


def _take(name: str, key: str) -> None:
    value = st.session_state[key]
    choices().latest[name] = value if isinstance(value, str) else f"{value:d}"


def _open(name: str, titles: Mapping[str, str]) -> None:
    choices().latest[name] = next(k for k in titles if titles[k] == st.session_state[name])
