"""The app's features, in the order of its menu. Start with `streamlit run app.py`."""

from functools import partial

import streamlit as st
from starlette.middleware import Middleware

from pages.beyond.page import BEYOND
from pages.data.page import DATA
from pages.explore.page import EXPLORE
from pages.learn.page import LEARN
from pages.mix.page import MIX
from pages.recognise.page import RECOGNISE
from pages.server.gzip_static import GzipStatic
from pages.server.head_scripts import HeadScripts
from pages.server.lifespan import lifespan
from pages.server.routes import routes
from pages.server.upload_limit import UploadLimit
from pages.shared import page_shell, set_picker
from pages.track.page import TRACK
from pages.your_face.page import YOUR_FACE

MENU = {"": [EXPLORE, YOUR_FACE, LEARN], "Go further": [MIX, RECOGNISE, BEYOND, TRACK, DATA]}
WARM_UPS = [feature.warm_up for group in MENU.values() for feature in group]


def main() -> None:
    page_shell.run(MENU)


app = st.App(
    main,
    routes=routes(),
    middleware=[Middleware(GzipStatic), Middleware(HeadScripts), Middleware(UploadLimit)],
    lifespan=partial(lifespan, set_picker.warm_up, WARM_UPS),
    on_script_error=page_shell.apologise,
)
