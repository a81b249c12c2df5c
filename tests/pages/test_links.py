"""What a visitor has chosen survives other pages, other sets, a reload and the server."""

import re
from contextlib import closing

import numpy as np
from playwright.sync_api import expect

from pca_core.datasets import cached_dataset
from pca_core.runtime.fits import cached_model
from scripts.driving import serve
from tests.pages.actions import (
    drawn,
    expect_k,
    expect_link,
    go_back,
    picture,
    pixels,
    press,
    select,
    settled,
    slider,
    upload,
)
from tests.pictures import portrait, saved


def test_presenting_enlarges_hides_and_stays_in_the_link(visit):
    page = visit()
    expect_k(page, 10)
    usual = picture(page).bounding_box()["height"]
    page.get_by_role("button", name="Present").click()
    expect_link(page, "present=1")
    page.reload()
    expect_k(page, 10)
    expect(page.get_by_role("link", name="Your face")).to_be_hidden()
    assert picture(page).bounding_box()["height"] > 1.3 * usual
    expect(slider(page)).to_be_in_viewport()
    for control in (
        page.get_by_role("button", name="Stop presenting"),
        page.get_by_label("Data set"),
    ):
        expect(control).to_be_in_viewport(ratio=1)
    drawn(page).keyboard.press("Escape")
    expect(page.get_by_role("link", name="Your face")).to_be_visible()
    expect(page).not_to_have_url(re.compile("present"))


def test_set_and_k_survive_a_walk_through_the_pages(visit):
    page = visit("/?k=37&face=12")
    select(page, "Data set", "ORL, simulated lights")
    expect_link(page, "set=orl-relit")
    for title in ("Learn", "Your face", "Explore"):
        page.get_by_role("link", name=title, exact=True).click()
        expect_link(settled(page), "set=orl-relit", "k=37")
    expect_k(page, 37)
    expect_link(page, "face=12")


def test_k_comes_back_after_a_set_of_lower_rank(visit):
    page = visit("/?k=200")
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


def test_a_link_on_a_cold_server_then_a_missing_set_then_no_server(visit, tmp_path):
    with serve(env={"EIGENFACES_DATA": str(tmp_path)}) as cold:
        page = visit("/?set=orl-relit&face=123&k=47", at=cold)
        expect_k(page, 47)
        expect(page.locator(".ef-pictures")).to_contain_text("Person 13, photo 4")

        select(page, "Data set", "Yale faces")
        expect(page.get_by_test_id("stAlert")).to_contain_text("not on this machine")
        expect_link(page, "set=orl-relit", "face=123", "k=47")
        slider(page).press("End")
        expect_k(page, 399)
    slider(page).evaluate("range => { range.value = 5; range.dispatchEvent(new Event('input')) }")
    expect_k(page, 5)
    expect(page.get_by_role("dialog")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Close").click()
    page.wait_for_timeout(3000)
    track = slider(page).bounding_box()
    page.mouse.click(track["x"] + 0.4 * track["width"], track["y"] + track["height"] / 2)
    k = int(slider(page).get_attribute("aria-valuetext").split()[0])
    assert 10 < k < 100
    expect_k(page, k)
    model = cached_model(relit := cached_dataset("orl-relit"))
    exact = model.reconstruct(model.project(relit.images[123], k)).clip(0, 255)
    assert np.abs(pixels(picture(page)) - exact).max() <= 1


def test_back_restores_the_view_and_the_link_can_be_copied(visit):
    view = ("set=orl-relit", "face=17", "k=50", "view=scatter", "colour=lighting")
    page = visit(f"/?{'&'.join(view)}")
    page.get_by_role("link", name="Your face").click()
    select(drawn(page), "Data set", "ORL faces")
    expect_link(page, "set=orl")
    slider(drawn(page)).press("End")
    expect_link(page, "k=399")
    go_back(page)
    expect(page.locator(".ef-pointer-face")).to_contain_text("Person 2, photo 8")
    expect_link(drawn(page), *view)
    expect(page.get_by_test_id("stToast")).to_have_count(0)
    page.context.grant_permissions(["clipboard-read"])
    press(page, "Copy link")
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_a_page_that_is_being_left_keeps_its_whole_link(visit):
    page = visit("/?view=scatter&colour=brightness")
    expect_link(page, "k=10")
    link = page.url
    # As on a slow network, the server does not hear of the click for a while.
    page.evaluate("WebSocket.prototype.send = () => {}")
    page.get_by_role("link", name="Your face").click()
    expect(page.locator(".ef-pointer-face")).to_have_count(0)
    press(page, "Copy link")
    assert page.url == link


def test_back_leads_to_the_previous_chapter(visit):
    page = visit("/learn?chapter=line")
    expect_link(page, "k=10")
    press(page, "Next")
    expect_link(page, "chapter=centre")
    go_back(page)
    expect(page.locator(".st-key-step-best-line")).to_be_visible()
    expect_link(drawn(page), "chapter=line")


def test_an_upload_outlasts_a_reload_and_its_loss_in_a_restart_is_told(visit):
    with serve() as first:
        page = visit("/recognise?set=orl&k=0", at=first)
        upload(page, "me.jpg", photo := saved(portrait(), "JPEG"))
        page.get_by_role("button", name="Enrol: send this crop").click()
        expect(enrolled := page.locator(".enrolled img")).to_have_count(1)
        drawn(page).reload()
        expect(enrolled).to_have_count(1)
        with drawn(page).context.expect_page() as popup:
            page.evaluate("window.open(location.href, '_blank', 'noopener')")
        expect(settled(popup.value).locator(".enrolled img")).to_have_count(0)
        popup.value.close()
    with serve(port=first.port):
        # The old page shows the notice too, but only for the moment until it reloads itself.
        page.wait_for_event("load", timeout=90_000)
        notice = drawn(page).get_by_test_id("stToast")
        expect(notice).to_contain_text("no longer has your enrolled photos")
        expect_link(page, "k=0")
        upload(page, "me.jpg", photo)
        page.get_by_role("button", name="Enrol: send this crop").click()
        expect(enrolled).to_have_count(1)


WITHOUT_NEW_METHODS = """
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
delete window.Iterator; delete Promise.withResolvers; delete Object.groupBy;
delete URL.canParse; delete AbortSignal.any;
"""


def test_an_older_browser_works_and_a_too_old_one_is_told(browser, server):
    with closing(browser.new_page()) as page:
        page.add_init_script(WITHOUT_NEW_METHODS)
        page.goto(f"{server.url}/?view=error")
        expect(drawn(page).locator(".ef-flag")).to_contain_text("k = 10")
        expect(page.get_by_text("too old")).to_have_count(0)
        page.add_init_script("CSS.supports = () => false")
        page.reload()
        expect(page.get_by_text("too old for Eigenfaces")).to_be_visible()


def test_a_set_that_the_app_has_forgotten_is_offered_again_by_one_reload(visit):
    page = visit("/?k=20")
    page.route("**/face-10.json", lambda route: route.fulfill(status=404), times=1)
    with page.expect_event("load"):
        press(page, "Next row of photos")
    expect_k(page, 20)
