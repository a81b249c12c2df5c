"""What a visitor gave leaves a real server's memory, and its addresses stop answering."""

import json
import re
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from pca_core.tracking.clip import simulated
from scripts.driving import serve_collecting
from scripts.visitor import Visitor
from tests.course_files import face_mat
from tests.pages.actions import settled, upload
from tests.pictures import turned_phone_photo
from tests.videos import video
from tests.waiting import eventually

# It sweeps often, and fails the first time and once for a visitor. `/alive` names the private
# things that exist. The garbage collector is off, because an idle server may never run it.
WATCHED_APP = """
import gc, weakref
from starlette.responses import JSONResponse
from starlette.routing import Route
from pages.server import lifespan, routes, session_store
from pages.view.crops import Crop
from pages.track.footage import Footage
from pca_core import Dataset, command
from pca_core.collection.register import Gift
from pca_core.importing.read.album import Album
from pca_core.importing.read.arrays import Variable

made, faults = [], []

def watch(kind):
    def init(self, *arguments, init=kind.__init__, **options):
        init(self, *arguments, **options)
        if getattr(self, "private", True):
            made.append(weakref.ref(self))
    kind.__init__ = init

def failing_once(function):
    def call(*arguments):
        if function not in faults:
            faults.append(function)
            raise RuntimeError("planted")
        return function(*arguments)
    return call

def alive(_):
    return JSONResponse(sorted({type(it).__name__ for ref in made if (it := ref()) is not None}))

for kind in (Album, Crop, Dataset, Footage, Gift, Variable):
    watch(kind)
routes.routes = lambda usual=routes.routes: [Route("/alive", alive), *usual()]
gc.enable = lambda: None
lifespan.SWEEP_SECONDS = 0.1
session_store.sweep = failing_once(session_store.sweep)
session_store.grace_seconds = failing_once(lambda: 0.5)
command.main()
"""
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("departure")]
fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def room():
    with serve_collecting([sys.executable, "-c", WATCHED_APP]) as server_and_host_link:
        yield server_and_host_link


@pytest.fixture
def server(room):
    return room[0]


def alive(server):
    with fetch(f"{server.url}/alive") as answer:
        return json.load(answer)


def status(address):
    try:
        with fetch(address) as answer:
            return answer.status
    except HTTPError as error:
        return error.code


def addresses(server, visitor, kind):
    found = set(re.findall(rf"_live/\w+/{kind}/\w{{32}}/?", str(visitor.elements)))
    assert found
    return [
        f"{server.url}/{path}" + ("thumbnails-0.jpg" if kind == "sets" else "") for path in found
    ]


def expect_gone(server, *addresses):
    assert eventually(lambda: not alive(server)), alive(server)
    assert [status(address) for address in addresses] == [404] * len(addresses)


def leave(visitor, forget):
    """Leave by the button that forgets, with the page still open, or else by closing the page."""
    if forget:
        visitor.press(forget)
    else:
        visitor.close()


@pytest.mark.parametrize("forget", [None, "Forget my set"])
def test_a_set_that_has_been_on_every_page(server, orl, tmp_path, forget):
    face_mat(path := tmp_path / "face.mat", orl.images[:40], orl.labels["subject"][:40])
    with closing(Visitor(server.url, "/data?part=own")) as visitor:
        visitor.rerun()
        visitor.upload(path.name, path.read_bytes())
        visitor.rerun()
        visitor.press("Fit and use this set")
        (thumbnails,) = addresses(server, visitor, "sets")
        for link in ("/?view=scatter", "/your-face?detail=save", "/learn", "/mix", "/recognise"):
            visitor.go_to(link)
        for link in ("/beyond?topic=repair", "/data?part=own"):
            visitor.go_to(link)
        assert not visitor.errors
        assert status(thumbnails) == 200 and alive(server) == ["Album", "Dataset", "Variable"]
        leave(visitor, forget)
        expect_gone(server, thumbnails)


@pytest.mark.parametrize("forget", [None, "Forget my video"])
def test_a_video(server, forget):
    with closing(Visitor(server.url, "/track?particles=10")) as visitor:
        visitor.rerun()
        visitor.upload("me.mp4", video(simulated().frames[:8]))
        visitor.rerun()
        frames_and_tracks = addresses(server, visitor, "payloads")
        assert list(map(status, frames_and_tracks)) == [200, 200] and alive(server) == ["Footage"]
        leave(visitor, forget)
        expect_gone(server, *frames_and_tracks)


def test_enrolled_photos(server, visit):
    page = visit("/recognise", at=server)
    upload(page, "me.jpg", turned_phone_photo())
    page.get_by_role("button", name="Enrol: send this crop").click()
    expect(page.locator(".enrolled img")).to_have_count(1)
    settled(page).wait_for_timeout(1000)  # twice the time of grace, but the visitor is still here
    assert alive(server) == ["Crop"]
    page.goto("about:blank")
    expect_gone(server)


def test_a_face_that_is_withdrawn_from_the_class(room, orl):
    server, host_link = room
    with (
        closing(Visitor(server.url, "/collect")) as student,
        closing(Visitor(server.url, host_link)) as host,
        closing(Visitor(server.url, "/data?set=class&part=export")) as onlooker,
    ):
        student.rerun()
        for index in (94, 25):
            student.give_face(orl.images[index])
        host.rerun()
        host.press("Approve these 2")
        onlooker.rerun()
        (thumbnails,) = addresses(server, onlooker, "sets")
        assert status(thumbnails) == 200 and alive(server) == ["Dataset", "Gift"]
        student.press("Take it back")
        assert status(thumbnails) == 404 and alive(server) == ["Gift"]
        student.press("Take it back")
        expect_gone(server, thumbnails)
