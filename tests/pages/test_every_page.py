"""What holds everywhere. As in every browser test, a request to another host is a failure."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scripts.driving import PHONE, PROJECTOR, ROOT
from tests.pages.actions import expect_no_sideways_scroll, settled

VIEWS = [
    *(f"/?view={view}" for view in ("reconstruction", "gallery", "scatter", "error")),
    *("/your-face", "/your-face?detail=nearest", "/mix", "/track"),
    *(f"/learn?chapter={name}" for name in ("point", "eigenvectors", "by-hand", "digits")),
    *(f"/beyond?topic={name}" for name in ("outliers", "repair")),
    *("/recognise", "/recognise?task=bench", "/data", "/data?part=own", "/data?part=export"),
]
OURS = {"include": [".ef", '[data-testid="stHtml"]']}
UNFINISHED = (
    ".stElementContainer:is([class*=st-key-parts-], [class*=st-key-unseen-])"
    ":not(:has(.ef)), .ef[aria-busy]"
)
NOTE_FOCUS = """() => addEventListener("keyup", () => {
  const look = getComputedStyle(document.activeElement);
  if (look.outlineStyle !== "none") document.activeElement.dataset.reached = "";
})"""
UNREACHED = """() =>
  [...document.querySelectorAll(".ef :is(button, input, select, summary, [tabindex='0'])")]
  .filter((it) => it.checkVisibility() && !it.disabled && !("reached" in it.dataset))
  .map((it) => it.outerHTML.slice(0, 120))"""
TEACHERS_LINKS = re.findall(
    r"\(http://localhost:8501(/[^)]*)\)", (ROOT / "docs" / "teachers.md").read_text("utf-8")
)


def drawn(page):
    settled(page)
    # The server has finished before the browser has fetched and run our scripts.
    expect(page.locator(UNFINISHED)).to_have_count(0)
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text("could not be loaded")).to_have_count(0)
    return page


@pytest.mark.parametrize("path", VIEWS)
def test_a_view_is_accessible_light_on_a_projector_and_dark_on_a_phone(visit, path):
    for viewport, scheme in ((PROJECTOR, "light"), (PHONE, "dark")):
        page = drawn(visit(path, viewport=viewport, color_scheme=scheme, reduced_motion="reduce"))
        expect_no_sideways_scroll(page)
        serious = [
            (violation["id"], node["html"][:150], node["failureSummary"])
            for violation in Axe().run(page, OURS).response["violations"]
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]
        assert not serious
        page.close()


@pytest.mark.parametrize("path", ["/", "/your-face", "/learn", "/mix", "/recognise", "/track"])
def test_tab_reaches_every_control_and_shows_where_it_is(visit, path):
    page = drawn(visit(path, reduced_motion="reduce"))
    page.evaluate(NOTE_FOCUS)
    last = page.get_by_role("button", name="Present").element_handle()
    for _ in range(300):
        page.keyboard.press("Tab")
        if last.evaluate("button => button === document.activeElement"):
            break
    else:
        pytest.fail("The focus is trapped.")
    assert page.locator(".ef [data-reached]").count() > 1
    assert page.evaluate(UNREACHED) == []


def test_each_step_for_teachers_opens_as_written(visit):
    assert len(TEACHERS_LINKS) > 15
    for link in dict.fromkeys(TEACHERS_LINKS):
        page = settled(visit(link))
        assert not page.get_by_test_id("stToast").count(), link
        for pair in link.partition("?")[2].split("&"):
            expect(page).to_have_url(re.compile(re.escape(pair)))
        page.close()
