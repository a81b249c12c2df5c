"""What a visitor has chosen survives other pages, other sets, a reload and the server."""

import re

import numpy as np
from playwright.sync_api import expect

from scripts.driving import serve
from tests.pages.actions import expect_k, expect_link, picture, pixels, select, settled, slider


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
    page.get_by_role("button", name="Stop presenting").click()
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
