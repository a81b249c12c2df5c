"""Navigation and the data set picker. Start with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st

from pages.widgets import address, frame, live, set_picker

PAGES = Path(__file__).parent / "pages"


def main() -> None:
    frame.begin()
    page = st.navigation(
        [st.Page(PAGES / "explore.py", title="Explore", default=True)], position="top"
    )
    address.begin()
    dataset = set_picker.choose()
    page.run()
    frame.credit(dataset)
    address.publish()


app = st.App(main, routes=live.routes(), lifespan=live.warm_up, on_script_error=frame.apologise)
