"""Navigation and the data set picker. Start with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages.server import lifespan, routes
from pages.server.gzip_static import PackedScripts
from pages.server.upload_limit import UploadGate
from pages.shared import page_shell, presenting, set_picker, url_state, visitor_photo
from pca_core.runtime.paths import PAGES

FURTHER = {
    "mix": "Mix",
    "recognise": "Recognise",
    "beyond": "Beyond PCA",
    "track": "Track",
    "data": "Data",
}


def main() -> None:
    page_shell.begin()
    explore = st.Page(PAGES / "explore/page.py", title="Explore", default=True)
    your_face = st.Page(PAGES / "your_face/page.py", title="Your face", url_path="your-face")
    learn = st.Page(PAGES / "learn/page.py", title="Learn", url_path="learn")
    further = [
        st.Page(PAGES / f"{path}/page.py", title=title, url_path=path)
        for path, title in FURTHER.items()
    ]
    page = st.navigation({"": [explore, your_face, learn], "Go further": further}, position="top")
    url_state.begin(page.url_path)
    presenting.begin()
    with_photo = page.url_path in ("mix", "recognise") and visitor_photo.has_given_any()
    dataset = set_picker.choose(aligned=page is your_face or with_photo)
    page.run()
    page_shell.end(dataset)


app = st.App(
    main,
    routes=routes.routes(),
    middleware=[Middleware(PackedScripts), Middleware(UploadGate)],
    lifespan=lifespan.lifespan,
    on_script_error=page_shell.apologise,
)
