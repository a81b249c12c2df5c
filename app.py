"""This is the Streamlit app, which `streamlit run app.py` starts."""

from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from pages.menu import FEATURES, MENU
from pages.server.browser_code import styles_in
from pages.server.files_in_turn import FilesInTurn
from pages.server.first_page import FirstPage
from pages.server.gzip_static import GzipStatic
from pages.server.head_start import HeadStart
from pages.server.lifespan import lifespan
from pages.server.network import NoteLocalRequests
from pages.server.routes import routes
from pages.server.upload_limit import UploadLimit
from pages.shell import page_shell, set_picker

HEAD_SCRIPTS = [name for feature in FEATURES for name in feature.head_scripts]


def main() -> None:
    page_shell.run(MENU)


app = st.App(
    main,
    routes=routes(),
    middleware=[
        Middleware(NoteLocalRequests),
        Middleware(HeadStart, {f.path: f.warm_up for f in FEATURES if f.is_slow_to_open}),
        Middleware(FilesInTurn),
        Middleware(GzipStatic),
        Middleware(FirstPage, HEAD_SCRIPTS, styles_in("view") + styles_in("shell")),
        Middleware(UploadLimit),
    ],
    lifespan=partial(lifespan, set_picker.warm_up, [feature.warm_up for feature in FEATURES]),
    on_script_error=page_shell.apologise,
)
