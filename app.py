"""Navigation and the data set picker. Start with `streamlit run app.py`."""

import streamlit as st

from pages.widgets import address, frame, live, set_picker


def main() -> None:
    frame.begin()
    page = st.navigation(
        [st.Page("pages/explore.py", title="Explore", default=True)], position="top"
    )
    address.begin()
    dataset = set_picker.choose()
    page.run()
    frame.credit(dataset)
    address.publish()


app = st.App(main, routes=live.routes(), lifespan=live.warm_up, on_script_error=frame.apologise)
