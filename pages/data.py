"""Which faces, and can I bring my own?"""

import streamlit as st

from pages.widgets import (
    address,
    export_view,
    live,
    own_set,
    preparation_view,
    set_cards,
    set_picker,
)
from pca_core.cache import cached_model

VIEWS = {"sets": "Built-in sets", "own": "Your own set", "export": "Export"}

dataset = set_picker.current()
live.connect(
    dataset,
    face=address.recall_number("face", len(dataset.images) - 1, default=0),
    k=address.recall_number("k", cached_model(dataset).rank, default=live.DEFAULT_K),
)

st.container(key="lead").markdown(
    "Choose a classic set or **bring your own**: every other page then uses it."
)

view, tab = address.tabs("part", VIEWS)
with tab:
    if view == "sets":
        set_cards.show()
    elif view == "export":
        export_view.show(dataset)
    elif album := own_set.ask():
        own_set.show_understood(album)
        preparation_view.show(album)
    else:
        own_set.show_layouts()
