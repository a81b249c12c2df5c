"""Test what only the static site does. Tests marked `app_and_site` run against it too."""

import re

import pytest
from playwright.sync_api import expect

from pca_core.runtime.paths import APP_FOLDER
from scripts.driving import PHONE, PROJECTOR
from tests.pages.actions import (
    drawn,
    expect_link,
    expect_no_sideways_scroll,
    press,
    select,
)
from tests.pages.test_every_page import VIEWS, violations

pytestmark = pytest.mark.xdist_group("site")
STEPS = re.findall(r"localhost:8501(/\S*?)\)", (APP_FOLDER / "docs/teachers.md").read_text("utf-8"))


def test_it_is_small(site):
    sizes = [file.stat().st_size for file in site.folder.rglob("*") if file.is_file()]
    assert sum(sizes) <= 60e6 and max(sizes) <= 25e6


def test_every_step_for_teachers_opens_without_a_notice(visit, site):
    page = visit(at=site)
    for step in dict.fromkeys(STEPS):
        page.goto(site.url + step)
        expect(drawn(page).locator("#notice")).to_be_hidden()
        expect_link(page, *step.partition("?")[2].split("&"))
        expect(page.get_by_role("button", name="Stop presenting")).to_be_in_viewport()


def test_every_page_is_accessible_light_on_a_projector_and_dark_on_a_phone(visit, site):
    page = visit(at=site, reduced_motion="reduce")
    for path in (view for view in VIEWS if not view.startswith("/data")):
        page.goto(site.url + path)
        for size, scheme in ((PROJECTOR, "light"), (PHONE, "dark")):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=scheme)
            expect_no_sideways_scroll(drawn(page))
            assert not violations(page), path
        expect(page.get_by_role("heading", level=1)).to_have_text(
            page.locator("nav [aria-current]").inner_text()
        )
    press(page, "Invite")
    expect(page.get_by_role("dialog")).to_contain_text("https://example.org/faces/")


def test_a_setting_that_needs_the_app_says_so(visit, site):
    page = visit("/beyond?topic=tsne&set=digits", at=site)
    expect(page.locator("#notice")).to_contain_text("not computed for the chosen set")
    page = visit("/track?particles=10", at=site)
    expect(notice := page.locator("#notice")).to_contain_text("needs the app")
    page.get_by_role("link", name="Beyond PCA").click()
    select(drawn(page), "Damage", "Half covered")
    expect_link(page, "harm=half")
    expect(notice).to_be_hidden()


def test_from_a_file_it_says_how_to_serve_it(browser, site):
    with browser.new_page() as page:
        page.goto((site.folder / "index.html").as_uri())
        expect(page.get_by_text("python -m http.server")).to_be_visible()
