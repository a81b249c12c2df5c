"""Navigation and the data set picker. Start with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from pages.widgets import address, frame, live, set_picker, upkeep

PAGES = Path(__file__).parent / "pages"


def main() -> None:
    frame.begin()
    explore = st.Page(PAGES / "explore.py", title="Explore", default=True)
    your_face = st.Page(PAGES / "your_face.py", title="Your face", url_path="your-face")
    page = st.navigation([explore, your_face], position="top")
    address.begin()
    dataset = set_picker.choose(aligned=page is your_face)
    page.run()
    frame.credit(dataset)
    address.publish()


app = st.App(main, routes=live.routes(), lifespan=upkeep.lifespan, on_script_error=frame.apologise)
