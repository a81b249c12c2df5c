"""Which faces, and can I bring my own?"""

import streamlit as st

from pages.data import export_view, own_set, preparation_view, set_cards
from pages.shared import set_picker, url_state

VIEWS = {"sets": "Built-in sets", "own": "Your own set", "export": "Export"}

dataset = set_picker.current()
url_state.connect(dataset)

st.container(key="lead").markdown(
    "Choose a classic set or **bring your own**: every other page then uses it."
)

view, tab = url_state.tabs("part", VIEWS)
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
