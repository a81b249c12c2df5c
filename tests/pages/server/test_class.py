"""The app as a lecturer starts it. It is only ever visited over loopback."""

import io
import re
import sys

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.driving import serve
from tests.pages.actions import (
    expect_k,
    expect_link,
    picture,
    pixels,
    press,
    select,
    settled,
    slider,
    upload,
)
from tests.pictures import class_photos, turned_phone_photo, zipped

# Bound to loopback, but acting as on a network, where it has the address of an example.
CLASS_APP = """
from pages.server import network
from pca_core import command
from pca_core.runtime import hosting
network.is_open = lambda: True
hosting.hosts_for_others = lambda host: ["192.0.2.7"]
command.main()
"""
MB = 2**20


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


def npy(images):
    file = io.BytesIO()
    np.save(file, images)
    return file.getvalue()


def test_the_qr_code_holds_the_address_for_the_class(visit, room):
    page = settled(visit(at=room, color_scheme="dark"))
    page.get_by_role("button", name="Invite").click()
    address = room.url.replace("127.0.0.1", "192.0.2.7")
    expect(page.get_by_text(address)).to_be_visible()
    code = page.get_by_role("img", name="A QR code")
    assert code.bounding_box()["height"] > 380
    shot = cv2.imdecode(np.frombuffer(code.screenshot(animations="disabled"), np.uint8), 0)
    assert cv2.QRCodeDetector().detectAndDecode(shot)[0] == address
    expect(settled(visit()).get_by_role("button", name="Invite")).to_have_count(0)


def test_every_visitor_opens_on_the_hosts_set_and_no_link_has_its_path(visit, room):
    for path in ("/?k=3", "/?set=host&k=3"):
        page = visit(path, at=room)
        expect(slider(page)).to_have_attribute("aria-valuetext", "3 of 8")
        expect(page.locator(".ef-person")).to_contain_text("Ada")
        expect_link(page, "set=host")
        assert "secret-name" not in page.url + page.content()
    for path in ("/your-face", "/learn", "/mix", "/recognise", "/beyond", "/data?part=export"):
        settled(visit(path, at=room))
    expect(visit("/?set=host").get_by_text("“set” does not fit here")).to_be_visible()


def test_visitors_cannot_download_or_hand_in(visit, room, folder):
    page = settled(visit("/data?set=yale", at=room))
    expect(page.get_by_text("Yale faces is not on this machine")).to_be_visible()
    expect(page.get_by_text("eigenfaces --fetch")).to_have_count(4)
    lesson = settled(visit("/learn?chapter=digits&digits=mnist", at=room))
    expect(lesson.get_by_text("eigenfaces --fetch mnist")).to_be_visible()
    for place in (page, lesson):
        expect(place.get_by_role("button", name="Download")).to_have_count(0)
        expect(place.locator("input[type=file]")).to_have_count(0)
        assert str(folder) not in place.content()
    assert not list(folder.iterdir())


def test_past_a_budget_the_refusal_is_clear_and_nobody_loses_anything(visit, room):
    first = settled(visit("/your-face?set=orl-aligned", at=room))
    upload(first, "me.jpg", turned_phone_photo())
    forget = first.get_by_role("button", name="Forget my photo")
    expect(forget).to_be_enabled()
    upload(settled(first), "large.jpg", bytes(9 * MB))
    expect(first.get_by_text("Each visitor has 8.0 MB here")).to_be_visible()

    # Compressed, it passes the gate; unpacked, it is too large.
    other = settled(visit("/data?part=own", at=room))
    file = io.BytesIO()
    np.savez_compressed(file, images=np.zeros((900, 100, 100), np.uint8))
    upload(other, "bomb.npz", file.getvalue())
    expect(other.get_by_text("That needs 8.6 MB of memory")).to_be_visible()

    stack = npy(np.random.default_rng(0).integers(0, 255, (390, 100, 100), np.uint8))
    taken = []
    for _ in range(9):
        page = settled(visit("/data?part=own", at=room))
        upload(page, "stack.npy", stack)
        full = page.get_by_text("32 MB for all visitors together")
        expect(page.get_by_text("390 images.").or_(full)).to_be_visible()
        if full.count():
            break
        taken.append(settled(page))
    assert 5 <= len(taken) <= 8
    press(taken[0], "Fit and use this set")
    expect(taken[0].get_by_text("Each visitor has 8.0 MB here")).to_be_visible()
    for holder in taken[:2]:
        press(holder, "Forget my set")
        expect(holder.get_by_text("A folder for each person")).to_be_visible()
    upload(page, "stack.npy", stack)
    expect(page.get_by_text("390 images.")).to_be_visible()
    first.get_by_role("tab", name="Weights").click()
    expect(settled(first).get_by_role("button", name="Forget my photo")).to_be_enabled()


def test_presenting_enlarges_hides_and_stays_in_the_link(visit):
    page = settled(visit())
    expect_k(page, 10)
    usual = picture(page).bounding_box()["height"]
    page.get_by_role("button", name="Present").click()
    expect_link(page, "present=1")
    page.reload()
    expect_k(page, 10)
    expect(page.get_by_role("link", name="Your face")).to_be_hidden()
    assert picture(page).bounding_box()["height"] > 1.3 * usual
    expect(slider(page)).to_be_in_viewport()
    page.get_by_role("button", name="Stop presenting").click()
    expect(page.get_by_role("link", name="Your face")).to_be_visible()
    expect(page).not_to_have_url(re.compile("present"))


def test_set_and_k_survive_a_walk_through_the_pages(visit):
    page = settled(visit("/?k=37&face=12"))
    select(page, "Data set", "ORL, simulated lights")
    expect_link(page, "set=orl-relit")
    for title in ("Learn", "Your face", "Explore"):
        page.get_by_role("link", name=title, exact=True).click()
        expect_link(settled(page), "set=orl-relit", "k=37")
    expect_k(page, 37)
    expect_link(page, "face=12")


def test_k_comes_back_after_a_set_of_lower_rank(visit):
    page = settled(visit("/?k=200"))
    for title, k in (("Small digits", 61), ("ORL faces", 200)):
        select(page, "Data set", title)
        expect_k(page, k)


def test_the_gallery_and_the_plane_of_mix_come_back_from_a_link(visit):
    page = visit("/?view=gallery")
    page.get_by_label("Classic grey").check()
    page.get_by_label("Next page").click()
    page.get_by_role("button", name="Eigenface 30 ").click()
    expect_link(page, "eigenface=30", "grey=1")
    page.reload()
    expect(page.get_by_role("heading", name="Eigenface 30")).to_be_visible()
    expect(page.get_by_label("Classic grey")).to_be_checked()

    page = visit("/mix")
    page.get_by_role("combobox", name="Across").select_option("5")
    expect_link(page, "across=5")
    page.reload()
    expect(page.get_by_role("combobox", name="Across")).to_have_value("5")


def test_the_slider_outlives_the_server(visit, orl, orl_model):
    with serve() as doomed:
        page = visit("/?face=7", at=doomed)
        slider(page).press("End")
        expect_k(page, 399)
    expect(page.get_by_role("dialog")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Close").click()
    page.wait_for_timeout(3000)
    track = slider(page).bounding_box()
    page.mouse.click(track["x"] + 0.4 * track["width"], track["y"] + track["height"] / 2)
    k = int(slider(page).get_attribute("aria-valuetext").split()[0])
    assert 10 < k < 100
    expect_k(page, k)
    exact = orl_model.reconstruct(orl_model.project(orl.images[7], k)).clip(0, 255)
    assert np.abs(pixels(picture(page)) - exact).max() <= 1
