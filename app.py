"""Navigation and the data set picker. Start with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.widgets import address, frame, live, presenting, set_picker, visitor_photo
from pages.widgets.serving import upkeep
from pages.widgets.serving.gate import UploadGate
from pages.widgets.serving.packed import PackedScripts
from pca_core.runtime.paths import PAGES

FURTHER = {
    "mix": "Mix",
    "recognise": "Recognise",
    "beyond": "Beyond PCA",
    "track": "Track",
    "data": "Data",
}


def main() -> None:
    frame.begin()
    explore = st.Page(PAGES / "explore.py", title="Explore", default=True)
    your_face = st.Page(PAGES / "your_face.py", title="Your face", url_path="your-face")
    learn = st.Page(PAGES / "learn.py", title="Learn", url_path="learn")
    further = [
        st.Page(PAGES / f"{path}.py", title=title, url_path=path) for path, title in FURTHER.items()
    ]
    page = st.navigation({"": [explore, your_face, learn], "Go further": further}, position="top")
    address.begin(page.url_path)
    presenting.begin()
    with_photo = page.url_path in ("mix", "recognise") and visitor_photo.has_given_any()
    dataset = set_picker.choose(aligned=page is your_face or with_photo)
    page.run()
    frame.end(dataset)


app = st.App(
    main,
    routes=live.routes(),
    middleware=[Middleware(PackedScripts), Middleware(UploadGate)],
    lifespan=upkeep.lifespan,
    on_script_error=frame.apologise,
)
