"""Who is this, and is it a face at all?"""

import streamlit as st

from pages.recognise import bench_view, probe_view
from pages.shared import set_picker, url_state
from pages.shared.text import plain
from pca_core import InputError

VIEWS = {"probe": "Who is this?", "bench": "Experiment bench"}

dataset = set_picker.current()
url_state.connect(dataset)
st.container(key="lead").markdown(
    "Turk and Pentland’s method of 1991: good for teaching, and **unfit for security or for "
    "identifying strangers**."
)

view, tab = url_state.tabs("task", VIEWS)
with tab:
    try:
        if view == "probe":
            probe_view.show(dataset)
        else:
            bench_view.show(dataset)
    except InputError as error:
        st.info(plain(str(error)))
        st.button("Use the ORL faces", on_click=set_picker.use, args=(None,))
