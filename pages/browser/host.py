"""Puts the scripts of this folder into a page. `host.js` is the other half."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from pages.server import routes
from pca_core import Dataset
from pca_core.runtime.fits import cached_model

DEFAULT_K = 10

# Streamlit would send a component's code with every rerun; this sends only its address.
HOST = f"{routes.PREFIX}/code/browser/js/host.js"
LOADER = f"""
export default async (component) =>
  (await import(new URL("{HOST}", location.href))).mount(component);
"""


def connect(dataset: Dataset, face: int, k: int) -> None:
    """Tell the browser the page's set. The face and k count only when a link is first opened."""
    run("connection", set=routes.offer(dataset), face=face, k=k, defaultK=DEFAULT_K)


def show(
    dataset: Dataset | None,
    name: str,
    parts: list[str],
    options: Mapping[str, object] | None = None,
    **handlers: Callable[[Any], None],
) -> None:
    """Show scripts from `parts/`, laid out by the style sheet's class `ef-layout-NAME`.

    A handler `on_x` is called, before the page reruns, with what a part has sent as "x".
    """
    key = f"live-{name}"
    callbacks = {
        f"{event}_change": partial(_deliver, key, event.removeprefix("on_"), handler)
        for event, handler in handlers.items()
    }
    data = {"set": dataset and routes.offer(dataset), "layout": name, "parts": parts}
    _mount(key, {**data, **(options or {})}, **callbacks)


def lab(name: str, parts: list[str], dataset: Dataset | None = None, **options: object) -> None:
    """Show scripts from `parts/`, one under another, and hand them `options`."""
    data = {"set": dataset and routes.offer(dataset), "layout": "lab", "parts": parts, **options}
    _mount(f"lab-{name}", data)


def _deliver(key: str, name: str, handler: Callable[[Any], None]) -> None:
    handler(st.session_state[key].get(name))


def follow(dataset: Dataset, part: str, chart: str, **options: object) -> None:
    """Run a script from `parts/` that draws on the Plotly chart with the key `chart`."""
    data = {"set": routes.offer(dataset), "parts": [part], "chart": chart, **options}
    _mount(f"unseen-{chart}", data)


def run(part: str, **options: object) -> None:
    """Run a script from `parts/` that has nothing to show."""
    _mount(f"unseen-{part}", {"parts": [part], **options})


def chosen_view(dataset: Dataset, with_k: bool = True) -> tuple[int, int] | None:
    """The face and k in the browser, or None until it has answered. A change reruns the page."""
    data = {"set": routes.offer(dataset), "parts": ["report"], "withK": with_k}
    match _mount("unseen-report", data, on_view_change=lambda: None).view:
        case [int(face), int(k)] if 0 <= face < len(dataset.images):
            return face, max(0, min(k, cached_model(dataset).rank))
    return None


def _mount(key: str, data: Mapping[str, object], **callbacks: Any) -> Any:
    # Components are registered with the running server, which does not exist at import.
    component = st.components.v2.component("live", js=LOADER, isolate_styles=False)
    # In a list, because Streamlit would search a dictionary for data frames, and load pandas.
    return component(key=key, data=[data], **callbacks)
