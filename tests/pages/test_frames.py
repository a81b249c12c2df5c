"""Test one lab on a slide, a link to a step, and a chapter on paper."""

import html
import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pages.explore.page import VIEWS
from pages.learn.chapter_view import LABS
from pca_core.lesson.chapters import CHAPTERS
from scripts.driving import serve_files
from tests.pages.actions import drawn, expect_k, expect_link, slider, wait_until

pytestmark = pytest.mark.app_and_site
ALONE = [
    *(f"/?view={view}" for view in VIEWS),
    *(
        f"/learn?chapter={name}&step={key}"
        for name, chapter in CHAPTERS.items()
        for key in chapter.steps
        if key in LABS
    ),
]
# Each of the app's pages takes a second to open, so there it is one of each kind of block.
IN_THE_APP = re.compile("reconstruction|scatter|colour|routes|copies|diagnosis|five-points")
LINK_TO_A_CHAPTER = ("step=implement", "step=diagnosis")  # in their own text
OVERFLOW = """() => {
  const main = document.querySelector("[data-testid=stMain]") ?? document.documentElement;
  return [main.scrollWidth - main.clientWidth, main.scrollHeight - main.clientHeight];
}"""
NO_STORAGE = """if (parent !== window) {
  const refuse = { get() { throw new DOMException("Blocked", "SecurityError"); } };
  for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
    Object.defineProperty(window, name, refuse);
  Object.defineProperty(navigator, "serviceWorker", refuse);
}"""
DECK = """<!doctype html><title>Slides</title><h1>0</h1>{}
<script>
  onkeydown = ({{ key }}) => key === "ArrowRight" && document.querySelector("h1").textContent++;
</script>"""
CUT_OFF = """() => [...document.querySelectorAll("pre, pre code, math[display], .ef")]
  .filter((it) => it.clientWidth > 1 && it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.textContent)"""


def test_every_lab_and_view_fits_a_frame_alone(visit, front_end, request):
    page = visit(viewport={"width": 900, "height": 500})
    for path in filter(IN_THE_APP.search, ALONE) if front_end == "server" else ALONE:
        page.set_viewport_size({"width": 900, "height": 500})
        page.goto(f"{request.getfixturevalue(front_end).url}{path}&bare=1")
        alone = drawn(page).locator(".st-key-alone")
        expect(
            alone.locator("canvas, svg, img, input, summary, pre, .ef-formula").first
        ).to_be_attached()
        expect(
            page.locator("a:visible, nav:visible, #notice:visible").filter(has_not_text="Skip to")
        ).to_have_count(1 if path.endswith(LINK_TO_A_CHAPTER) else 0)
        assert page.evaluate(OVERFLOW) == [0, 0], path
        if "view=" in path or "zoom" in path:
            expect(page.get_by_text("AT&T Laboratories")).to_be_in_viewport()
        page.set_viewport_size({"width": 390, "height": 500})
        wait_until(page, lambda: page.evaluate(OVERFLOW)[0] == 0)


def test_a_step_goes_from_the_link_into_a_deck_on_another_origin(visit, browser, tmp_path):
    page = visit("/learn?chapter=faces&step=projection")
    expect(page.get_by_role("heading", name="Two products that look alike")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="There and back")).not_to_be_in_viewport()
    page.mouse.move(300, 400)
    page.mouse.wheel(0, -5000)
    expect(page).not_to_have_url(re.compile("step="))
    page.mouse.wheel(0, 600)
    expect_link(page, "step=projection")
    page.mouse.wheel(0, -5000)
    expect(page).not_to_have_url(re.compile("step="))
    slider(page).first.press("ArrowRight")
    page.get_by_text("Embed", exact=True).click()
    line = page.get_by_role("textbox", name="HTML to embed this view").input_value()
    assert re.fullmatch(
        r'<iframe src="http.*k=11&chapter=faces&bare=1".*</iframe>', html.unescape(line)
    )

    (tmp_path / "index.html").write_text(DECK.format(line))
    with serve_files(tmp_path) as course, browser.new_page() as deck:
        errors = []
        deck.on("pageerror", lambda error: errors.append(error))
        deck.add_init_script(NO_STORAGE)
        deck.goto(course.url.replace("127.0.0.1", "laptop.test"))
        frame = deck.frame_locator("iframe")
        expect_k(frame, 11)
        deck.keyboard.press("ArrowRight")
        expect(deck.locator("h1")).to_have_text("1")
        slider(frame).press("ArrowRight")
        expect_k(frame, 12)
        expect(deck.locator("h1")).to_have_text("1")
        deck.keyboard.press("Escape")
        deck.wait_for_function("document.activeElement === document.body")
        deck.keyboard.press("ArrowRight")
        expect(deck.locator("h1")).to_have_text("2")
        expect_k(frame, 12)
        assert not errors


def embedded(page):
    page.get_by_text("Embed", exact=True).click()
    return page.get_by_role("textbox", name="HTML to embed this view")


def test_the_last_exercises_can_be_embedded(visit):
    page = visit("/learn?chapter=exercises")
    page.mouse.move(300, 400)
    page.mouse.wheel(0, 20_000)
    expect_link(page, "step=implement")
    page.get_by_label("Right of 200", exact=True).click()
    expect(line := embedded(page)).to_have_value(re.compile("step=naming.*data-external"))
    page.get_by_label("Step to embed").select_option(label="2. A new point")
    expect(line).to_have_value(re.compile("step=new-point"))


def test_a_labs_own_k_goes_into_the_frame(visit):
    page = visit("/learn?chapter=today&step=one-picture")
    page.get_by_role("slider", name="Layers").fill("17")
    page.goto(html.unescape(embedded(page).input_value()).split('"')[1])
    expect(page.get_by_role("slider", name="Layers")).to_have_value("17")


@pytest.mark.parametrize("name", ["eigenvectors", "yourself"])
def test_a_chapter_prints_as_a_handout(visit, name):
    # A4 is narrower than Letter. This is its width within the margins.
    page = visit(
        f"/learn?chapter={name}", viewport={"width": 688, "height": 1000}, color_scheme="dark"
    )
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    try:
        assert page.get_by_role("heading", level=2).bounding_box()["width"] > 200
        expect(
            page.locator("button:not(.ef-handle):visible, header:visible, nav:visible")
        ).to_have_count(0)
        expect(page.locator("[class*=st-key-step-] details:not([open])")).to_have_count(0)
        expect(page.locator("[class*=st-key-step-] p").first).to_have_css(
            "color", "rgb(38, 38, 38)"
        )
        assert page.evaluate(CUT_OFF) == []
        assert np.median(Image.open(io.BytesIO(page.screenshot())).convert("L")) == 255
    finally:
        page.evaluate("dispatchEvent(new Event('afterprint'))")
        page.emulate_media(media="screen")
    expect(page.locator("[class*=st-key-step-] details[open]")).to_have_count(0)
