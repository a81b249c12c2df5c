"""Test what must hold on every page. A request to another host is a failure."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pages.menu import FEATURES
from scripts.driving import ADD_UP_SHIFTS, HAS_ARRIVED, PHONE
from tests.pages.actions import (
    NEXT_FRAME,
    drawn,
    expect_k,
    expect_no_sideways_scroll,
    slider,
    wait_until,
)

PAGES = ["/", *(f"/{feature.path}" for feature in FEATURES[1:])]
# Between them, these have every kind of block that Streamlit draws.
IN_THE_APP = [
    *PAGES,
    "/?view=scatter",
    "/learn?chapter=yourself",
    "/recognise?why=1",
    "/recognise?task=bench",
    *(f"/data?part={name}" for name in ("own", "export")),
]
# What the others add is drawn by our own scripts, so the site's test covers it.
VIEWS = [
    *IN_THE_APP,
    *(f"/?view={view}" for view in ("gallery", "error")),
    *(f"/learn?chapter={name}" for name in ("eigenvectors", "digits", "today", "exercises")),
    "/your-face?detail=scatter&frame=crop",
    "/beyond?topic=outliers",
]
WALKED_BY_KEY = ["/", "/your-face", "/learn", "/mix", "/recognise", "/track"]
# A formula is there twice. Its glyphs are hidden from screen readers, and too many to check.
BUT_FOR_GLYPHS = {"exclude": [".katex-html"]}
WCAG_2_2_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
NOTE_FOCUS = """() => addEventListener("keyup", () => {
  const look = getComputedStyle(document.activeElement);
  if (look.outlineStyle !== "none") document.activeElement.dataset.reached = "";
})"""
UNREACHED = """() =>
  [...document.querySelectorAll(".ef :is(button, input, select, summary, [tabindex='0'])")]
  .filter((it) => it.checkVisibility() && !it.disabled && !("reached" in it.dataset))
  .map((it) => it.outerHTML.slice(0, 120))"""


def violations(page):
    axe = Axe("") if page.evaluate("'axe' in window") else Axe()  # its script is slow to load
    found = axe.run(page, BUT_FOR_GLYPHS, WCAG_2_2_AA).response["violations"]
    return [
        (each["id"], node["html"][:200], node["failureSummary"])
        for each in found
        for node in each["nodes"]
    ]


def expect_tab_to_reach_every_control(page):
    page.evaluate(NOTE_FOCUS)
    for _ in range(300):
        page.keyboard.press("Tab")
        if page.evaluate("Boolean(document.activeElement.closest('.st-key-present'))"):
            break
    else:
        pytest.fail("The focus is trapped.")
    assert page.locator(".ef [data-reached]").count() > 1
    assert page.evaluate(UNREACHED) == []


@pytest.mark.parametrize("path", IN_THE_APP)
def test_a_view_is_accessible_light_on_a_projector_and_dark_on_a_phone(visit, path):
    page = visit(path, reduced_motion="reduce")
    page.wait_for_load_state("networkidle")
    expect_no_sideways_scroll(page)
    expect(page.locator(".loading-note")).to_be_hidden()
    assert not violations(page)
    expect(page.get_by_role("heading", level=1)).to_have_count(1)
    if path in WALKED_BY_KEY:
        expect_tab_to_reach_every_control(page)

    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")
    page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")
    expect_no_sideways_scroll(drawn(page))
    expect(page.get_by_test_id("stSidebarNavItems")).to_have_attribute("role", "none")
    assert not violations(page)
    if path.partition("?")[0] == "/" and "scatter" not in path:  # which has no slider
        expect_k(page, 10)
        expect(slider(page)).to_be_in_viewport(ratio=1)


@pytest.mark.app_and_site
def test_charts_and_handles_say_their_numbers(visit):
    page = visit("/?view=error&curve=kept")
    expect(page.locator("[aria-label*='goes from 0 at 0 to 100 at 399']")).to_have_count(1)
    page = visit("/learn?chapter=point")
    window = page.get_by_role("button", name="The window")
    column, row = map(int, re.findall(r"\d+", window.get_attribute("aria-description")))
    window.press("ArrowDown")
    expect(page.locator("[aria-live].unseen")).to_have_text(f"column {column}, row {row + 1}")
    assert all(each.get_attribute("aria-description") for each in page.locator(".ef-handle").all())


def test_nothing_jumps_while_the_first_face_is_on_its_way(browser, server):
    with browser.new_page(viewport=PHONE) as page:
        held = []
        page.route("**/face-0.json", lambda route: held.append(route))
        page.add_init_script(ADD_UP_SHIFTS)
        page.goto(server.url)
        wait_until(drawn(page), lambda: held)
        page.evaluate(NEXT_FRAME)
        held[0].continue_()
        page.wait_for_function(HAS_ARRIVED)
        expect_k(page, 10)
        page.evaluate(NEXT_FRAME)
        assert page.evaluate("shifted") < 0.1
