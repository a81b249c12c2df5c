"""Test the app as a lecturer starts it. It is only ever visited over loopback."""

import io
import sys
from contextlib import ExitStack, closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from pca_core import load_photo
from scripts.driving import serve
from scripts.visitor import Visitor
from tests.pages.actions import expect_link, slider
from tests.pictures import astronaut, class_photos, saved, zipped

# Bound to loopback, but acting as on a network, where it has the address of an example.
CLASS_APP = """
from pages.server import network
from pca_core import command
from pca_core.runtime import hosting
network.is_open = lambda: True
hosting.addresses_for_others = lambda host: ["192.0.2.7"]
command.main()
"""
MB = 2**20
pytestmark = pytest.mark.xdist_group("room")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("hosts-data")


@pytest.fixture(scope="module")
def room(browser, orl, folder, tmp_path_factory):
    photos = tmp_path_factory.mktemp("photos") / "secret-name.zip"
    photos.write_bytes(zipped(class_photos(orl, ["Ada", "Bo", "Cy"])))
    options = ["--dataset", str(photos), "--upload-memory", "32", "--no-browser", "--port"]
    with serve(
        [sys.executable, "-c", CLASS_APP, *options], {"EIGENFACES_DATA": str(folder)}
    ) as app:
        yield app


@pytest.fixture
def arrive(room):
    with ExitStack() as stack:

        def visitor(link):
            newcomer = stack.enter_context(closing(Visitor(room.url, link)))
            newcomer.rerun()
            return newcomer

        yield visitor


def said(visitor):
    assert not visitor.errors
    return " ".join(e.body for e in visitor.all("markdown") + visitor.all("alert")).replace(
        "\\", ""
    )


def pressing(visitor, label):
    visitor.press(label)
    return visitor


def npy(images):
    file = io.BytesIO()
    np.save(file, images)
    return file.getvalue()


def test_the_qr_code_holds_the_address_for_the_class(visit, room):
    page = visit(at=room, color_scheme="dark")
    page.get_by_role("button", name="Invite").click()
    address = room.url.replace("127.0.0.1", "192.0.2.7")
    expect(page.get_by_text(address)).to_be_visible()
    code = page.get_by_role("img", name="A QR code")
    assert code.bounding_box()["height"] > 380
    shot = cv2.imdecode(np.frombuffer(code.screenshot(animations="disabled"), np.uint8), 0)
    assert cv2.QRCodeDetector().detectAndDecode(shot)[0] == address
    expect(visit().get_by_role("button", name="Invite")).to_have_count(0)


def test_every_visitor_opens_on_the_hosts_set_and_no_link_has_its_path(visit, room):
    for path in ("/?k=3", "/?set=host&k=3"):
        page = visit(path, at=room)
        expect(slider(page)).to_have_attribute("aria-valuetext", "3 of 8")
        expect(page.locator(".ef-person")).to_contain_text("Ada")
        expect_link(page, "set=host")
        assert "secret-name" not in page.url + page.content()


def test_visitors_cannot_download_or_hand_in(arrive, folder):
    page, lesson = arrive("/data?set=yale"), arrive("/learn?chapter=digits&digits=mnist")
    assert "*Yale faces* is not on this machine" in said(page)
    assert said(page).count("eigenfaces --fetch") == 6
    assert "eigenfaces --fetch mnist" in said(lesson)
    for place in (page, lesson):
        assert not [button for button in place.all("button") if "Download" in button.label]
        assert not place.all("file_uploader")
        assert str(folder) not in str(place.elements)
    assert all(file.name.startswith("prepared-") for file in folder.iterdir())


def test_past_a_budget_the_refusal_is_clear_and_nobody_loses_anything(room, arrive):
    def uploading(name, content, visitor=None):
        """The class speaks to the server without a browser."""
        visitor = visitor or arrive("/data?part=own")
        visitor.upload(name, content)
        visitor.rerun()
        return visitor

    first = uploading("small.npy", npy(np.eye(16, dtype=np.uint8).reshape(16, 4, 4)))
    assert "Each visitor has 8.0 MB here" in said(uploading("large.jpg", bytes(9 * MB), first))
    with pytest.raises(HTTPError) as refusal:
        post(f"{room.url}/_live/any/convert", bytes(9 * MB))
    assert "Each visitor has 8.0 MB here" in refusal.value.read().decode()

    # Compressed, it passes the limit on uploads; unpacked, it is too large.
    file = io.BytesIO()
    np.savez_compressed(file, images=np.zeros((900, 100, 100), np.uint8))
    assert "That needs 8.6 MB of memory" in said(uploading("bomb.npz", file.getvalue()))

    # Nearly flat, so that the search for faces in each upload is soon over.
    stack = npy(np.random.default_rng(0).integers(100, 104, (390, 100, 100), np.uint8))
    taken = []
    while len(taken) < 9 and "390 images." in said(last := uploading("stack.npy", stack)):
        taken.append(last)
    assert "32 MB for all visitors together" in said(last)
    assert 5 <= len(taken) <= 8
    assert "Each visitor has 8.0 MB here" in said(pressing(taken[0], "Fit and use this set"))
    for holder in taken[:2]:
        assert "A folder for each person" in said(pressing(holder, "Forget my set"))
    assert "390 images." in said(uploading("stack.npy", stack, last))
    first.rerun()
    assert "16 images." in said(first)


def post(address, content, headers=(("X-Eigenfaces", "1"),)):
    return build_opener(ProxyHandler({})).open(Request(address, content, dict(headers)))


def test_a_conversion_is_handed_back_uncached_and_needs_our_own_header(room):
    address, pgm = f"{room.url}/_live/any/convert", saved(astronaut().convert("L"), "PPM")
    with post(address, pgm) as answer:
        assert answer.headers["Cache-Control"] == "no-store"
        assert np.abs(load_photo(answer.read()) - load_photo(pgm).astype(int)).mean() < 2
    with pytest.raises(HTTPError, match="400"):
        post(address, b"P5 1 1 255 a", headers=())
