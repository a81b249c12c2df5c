import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from pages.server.browser_code import PREFIX
from pca_core import load_photo
from scripts.driving import PHONE, PROJECTOR, serve_collecting
from scripts.visitor import Visitor
from tests.pages.actions import (
    centre,
    drawn,
    expect_no_sideways_scroll,
    press,
    settled,
    slider,
    upload,
    wait_until,
)
from tests.pictures import group_photo, no_face, png, saved, snapshot

NICKNAME = "<b>*x*</b> ![a](b)"


@pytest.fixture
def room(browser):
    with serve_collecting() as (server, host_link):
        yield server, host_link


def said(visitor):
    assert not visitor.errors
    return " ".join(element.body for element in visitor.all("markdown") + visitor.all("alert"))


def given(url, photo):
    visitor = Visitor(url, "/collect")
    visitor.rerun()
    visitor.give_face(load_photo(photo))
    return closing(visitor)


def test_a_face_goes_to_the_projector_once_approved_and_can_be_taken_back(
    visit, browser, room, orl
):
    server, host_link = room
    host, projector = visit(host_link, at=server), visit("/collect?part=projector", at=server)
    expect(host).to_have_url(re.compile(r"/collect\?part=approve$"))
    expect(count := projector.locator(".st-key-class-count")).to_contain_text("0 faces")
    photos = [snapshot(orl.images[index], index) for index in (94, 25, 194, 104)]
    with (
        browser.new_page(viewport=PHONE) as student,
        given(server.url, photos[1]),
        given(server.url, photos[2]),
        given(server.url, photos[3]),
        given(server.url, photos[3]) as repeating,
    ):
        assert "given already" in said(repeating)
        student.goto(f"{server.url}/collect")
        upload(drawn(student), "cup.png", saved(no_face(), "PNG"))
        expect(student.get_by_text("No face was found")).to_be_visible()
        upload(settled(student), "me.jpg", photos[0])
        expect(student.get_by_text("Everyone here can see and save this crop")).to_be_visible()
        upload(student, "us.png", png(group_photo(orl)[0]))
        expect(student.get_by_text("3 faces. Which is yours?")).to_be_visible()
        expect(student.get_by_role("button", name="Add my face")).to_have_count(0)
        press(student, "Face 2")
        expect(student.get_by_role("button", name="Add my face")).to_be_visible()
        upload(student, "me.jpg", photos[0])
        expect(student.get_by_text("Which is yours?")).to_be_hidden()
        student.get_by_label("Nickname").fill(NICKNAME)
        press(student, "Add my face to the class")
        expect(student.get_by_text(f"Waiting for the lecturer. {NICKNAME}")).to_be_visible()
        expect(student.get_by_role("button", name="Forget my photo")).to_be_disabled()
        expect(student.get_by_text("Nothing is shared yet")).to_be_hidden()
        expect_no_sideways_scroll(student)
        assert "0 faces" in count.inner_text() and not projector.locator(".class-mean img").count()

        host.evaluate("sessionStorage.clear()")  # as after a long absence: another visit
        host.reload()
        press(drawn(host), "Approve these 4")
        expect(count).to_contain_text("4 faces, 3 directions")
        expect(projector.locator(".ef-places canvas")).to_have_count(4)
        student.reload()
        drawn(student).get_by_text("Rebuild me from everybody else").click()
        expect(student.get_by_text("From 3 other faces")).to_be_visible()

        projector.set_viewport_size(PROJECTOR)
        with projector.expect_response(re.compile("manifest")) as answer:
            projector.goto(f"{server.url}/?set=class")
        assert answer.value.headers["cache-control"] == "no-store"
        drawn(projector).mouse.move(*centre(slider(projector)))
        projector.mouse.down()
        press(settled(student), "Take it back")
        wait_until(student, lambda: student.request.get(answer.value.url).status == 404)
        projector.wait_for_timeout(3000)
        expect(slider(projector)).to_have_attribute("aria-valuetext", re.compile("of 3$"))
        projector.mouse.up()
        expect(slider(projector)).to_have_attribute("aria-valuetext", re.compile("of 2$"))

        for link, refusal in [
            ("/collect?key=wrong&part=approve", "not the host link"),
            ("/data?set=class&part=export", "Only the lecturer can export"),
        ]:
            with closing(Visitor(server.url, link)) as other:
                other.rerun()
                assert refusal in said(other) and not other.all("download_button")
        with host.expect_download():
            press(host, "Export the set")

        host.get_by_text("Open for new faces").click()
        expect(closed := student.get_by_text("closed the collection")).to_be_visible()
        host.get_by_text("Open for new faces").click()
        expect(closed).to_be_hidden()


def test_without_the_flag_there_is_no_class(visit):
    page = visit("/?set=class")
    expect(page.get_by_role("link", name="Class", exact=True)).to_have_count(0)
    expect(slider(page)).to_have_attribute("aria-valuetext", "10 of 399")
    assert page.request.get(page.url.split("?")[0] + f"{PREFIX}/class").status == 404
    assert "eigenfaces-owner" not in page.content()
