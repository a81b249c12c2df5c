"""Put parts into a Streamlit page. `js/mounting.js` is the other half."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from pages.browser.parts import Parts
from pages.server import browser_code, files_of_sets
from pca_core import Dataset
from pca_core.images.colours import signed
from pca_core.runtime.fits import cached_model

browser_code.CODE["browser/scale.json"] = json.dumps(
    signed(np.linspace(-1, 1, 255)).tolist()
).encode()

# Streamlit would send a component's code with every rerun; this sends only its address.
SCRIPT = f'new URL("{browser_code.PREFIX}/code/browser/js/mounting.js", location.href)'
LOADER = f"export default async (component) =>\n  (await import({SCRIPT})).mount(component);"


def mount(parts: Parts) -> None:
    key = f"{'parts' if parts.layout else 'unseen'}-{parts.key}"
    callbacks: dict[str, Any] = {
        f"on_{name}_change": partial(_deliver, key, name, handler)
        for name, handler in parts.handlers.items()
    }
    address = parts.dataset and files_of_sets.offer(parts.dataset)
    data = {"set": address, **parts.options_with(lambda linked: linked.value)}
    # Components are registered with the running server, which does not exist at import.
    component = st.components.v2.component("live", js=LOADER, isolate_styles=False)
    # In a list, because Streamlit would search a dictionary for data frames, and load pandas.
    component(key=key, data=[data], **callbacks)


def _deliver(key: str, name: str, handler: Callable[[Any], object]) -> None:
    handler(st.session_state[key].get(name))


def reported(dataset: Dataset) -> tuple[int, int] | None:
    """Return the face and k in the browser, or None until `parts.report` has answered."""
    match st.session_state.get("unseen-report", {}).get("view"):
        case [int(face), int(k)] if 0 <= face < len(dataset.images):
            return face, max(0, min(k, cached_model(dataset).rank))
    return None
