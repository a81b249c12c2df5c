"""What does each eigenface do? The browser does the mixing, in `live/parts/mix/`."""

import streamlit as st

from pages.browser import host
from pages.browser.naming import worded
from pages.shared import charts, set_picker, url_state, visitor_photo
from pca_core.faces.alignment import find_frame
from pca_core.runtime.fits import cached_model

LEAD = "Each slider is one **weight**, in standard deviations (σ). Drag one to see what it does."
NUMBER = r"-?\d{1,3}(\.\d{1,3})?"
LINKED = {
    "start": r"mean|random-\d{1,6}",
    "to": r"\d{1,6}",
    "morph": r"0(\.\d\d?)?|1",
    "gain": r"-?[0-2](\.\d\d?)?",
    "across": "[1-9]|1[0-2]",
    "up": "[1-9]|1[0-2]",
    "w": rf"[1-9]\d{{0,3}}\*{NUMBER}(_[1-9]\d{{0,3}}\*{NUMBER})*",
}
PARTS = ["mix/start", "mix/result", "mix/faders", "mix/morph", "mix/pad"]

dataset = set_picker.current()
url_state.connect(dataset)
st.container(key="lead").markdown(LEAD)
desk = st.container()

yours = None
if frame := find_frame(dataset):
    st.subheader("Start from your own face", anchor=False)
    visitor_photo.offer()
    if photo := visitor_photo.current():
        weights = cached_model(dataset).project(visitor_photo.in_frame(photo, frame))
        yours = {"token": photo.token, "weights": charts.short(weights, 7)}

with desk:
    linked = {name: url_state.recall_text(name, pattern) for name, pattern in LINKED.items()}
    host.show(dataset, "mix", PARTS, {"linked": linked, "photo": yours})
st.caption(
    worded(
        dataset,
        "A random face draws each weight from a bell curve with that weight’s own spread. It looks "
        "a little ghostly, because real faces do not fill all of that space.",
    )
)
