"""Navigation and the data set picker. Start with `streamlit run app.py`."""

import streamlit as st

from pages.widgets import address, frame, live, set_picker, upkeep
from pca_core.paths import PAGES


def main() -> None:
    frame.begin()
    explore = st.Page(PAGES / "explore.py", title="Explore", default=True)
    your_face = st.Page(PAGES / "your_face.py", title="Your face", url_path="your-face")
    learn = st.Page(PAGES / "learn.py", title="Learn", url_path="learn")
    data = st.Page(PAGES / "data.py", title="Data", url_path="data")
    page = st.navigation({"": [explore, your_face, learn], "Go further": [data]}, position="top")
    address.begin(page.url_path)
    dataset = set_picker.choose(aligned=page is your_face)
    page.run()
    frame.end(dataset)


app = st.App(main, routes=live.routes(), lifespan=upkeep.lifespan, on_script_error=frame.apologise)
