import gc
import weakref
from unittest.mock import Mock

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from pages.server import session_store
from pages.shared import photo
from pca_core.runtime.cache import shared
from tests.pictures import turned_phone_photo

PAGE = """
from pages.mix.page import MIX
from pages.shared import page_shell
from pages.your_face.page import YOUR_FACE
page_shell.run({"": [YOUR_FACE, MIX]})
"""


@pytest.fixture
def visitor():
    app = AppTest.from_string(PAGE, default_timeout=60).run()
    app.file_uploader[0].upload("me.jpg", turned_phone_photo()).run()
    assert not app.exception
    return app


def watch_photo(app):
    return weakref.ref(app.session_state["store"].things["photo"].pixels)


def test_forgetting_frees_the_photo_at_once(visitor):
    pixels = watch_photo(visitor)
    gc.disable()
    try:
        next(b for b in visitor.button if b.label == "Forget my photo").click().run()
        assert pixels() is None
    finally:
        gc.enable()


def test_reruns_do_not_align_again_and_a_photo_adds_nothing_to_the_shared_cache(
    visitor, monkeypatch
):
    cached = set(shared.results)
    finder = Mock(return_value=[])
    monkeypatch.setattr(photo, "find_faces", finder)
    visitor.toggle[1].set_value(False).run()
    visitor.toggle[1].set_value(True).run()
    assert finder.call_count == 0
    visitor.file_uploader[0].upload("grey.pgm", b"P5 9 9 255 " + np.ones(81, "u1").tobytes()).run()
    assert finder.call_count == 1
    assert set(shared.results) == cached


def test_a_photo_outlasts_a_dropped_connection_but_not_the_visit(visitor, monkeypatch):
    pixels = watch_photo(visitor)
    monkeypatch.setattr(session_store, "streamlit_internals", Mock(is_connected=lambda _: False))
    session_store.sweep()
    assert pixels() is not None
    monkeypatch.setattr(session_store, "grace_seconds", lambda: -1)
    session_store.sweep()
    assert pixels() is None
