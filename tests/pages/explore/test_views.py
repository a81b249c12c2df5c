import re

import numpy as np
import pytest
from PIL import ImageColor
from playwright.sync_api import expect

from pages.view.charts import COLOURS
from scripts.driving import PHONE
from tests.pages.actions import (
    centre,
    colours,
    drag_by_finger,
    expect_k,
    expect_link,
    picture,
    pixels,
    select,
    settled,
    slider,
    wait_until,
)

DOT = "document.querySelector('.ef-dot').style.translate.split(' ').map(parseFloat)"
# How far, in pixels, the first dot lies from the first curve as it is drawn.
MISS = """() => {
  const dot = document.querySelector(".ef-dot").getBoundingClientRect();
  const line = document.querySelector(".scatterlayer .js-line");
  return Math.min(...Array.from({ length: line.getTotalLength() }, (_, along) => {
    const { x, y } = line.getPointAtLength(along).matrixTransform(line.getScreenCTM());
    return Math.hypot(x - dot.x - dot.width / 2, y - dot.y - dot.height / 2);
  }));
}"""


def expect_in_chart(page, part, text):
    # With a list, Playwright waits for exactly one: a chart briefly overlaps the one it replaces.
    expect(page.locator(f".js-plotly-plot {part}")).to_have_text([re.compile(re.escape(text))])


@pytest.mark.on_site
def test_k_and_the_face_carry_over_to_every_view_and_through_a_reload(visit):
    page = visit("/?face=31")
    expect_k(page, 10)
    slider(page).press("ArrowRight")
    for view in ("Gallery", "Scatter", "Error"):
        page.get_by_role("tab", name=view).click()
        expect_link(page, f"view={view.lower()}", "face=31", "k=11")
        expect(page.locator(".ef-pair")).to_contain_text("Person 4, photo 2")
        expect_k(page, 11)
    page.reload()
    expect(page.locator(".ef-flag")).to_contain_text("k = 11")


@pytest.mark.on_site
def test_gallery(visit, orl, orl_model):
    page = visit("/?view=gallery&k=3")
    expect(page.locator(".ef-tiles button:not(.ef-unused)")).to_have_count(4)
    page.locator(".ef-tiles").get_by_role("button", name="Eigenface 2 12.9 %").click()
    expect(page.get_by_role("heading", name="Eigenface 2")).to_be_visible()
    moved = orl_model.reconstruct([0, 3 * np.sqrt(orl_model.variances[1])]).clip(0, 255)
    assert np.abs(pixels(picture(page, "mean + 3σ")) - moved).max() <= 1

    page.locator(".ef-extremes button").first.click()
    expect_link(page, f"face={orl_model.project(orl.images)[:, 1].argmin()}")

    page.get_by_role("button", name="Previous page").click()
    page.get_by_label("Classic grey").check()
    last = pixels(page.locator(".ef-tiles canvas[aria-label='Eigenface 399']"))
    assert np.corrcoef(last.ravel(), orl_model.eigenfaces[398].ravel())[0, 1] > 0.98


@pytest.mark.both_hosts
def test_hover_shows_the_face_and_a_click_chooses_it(visit, host, orl, orl_model):
    places = orl_model.project(orl.images, 2)
    distances = np.linalg.norm(places - places[:, None], axis=-1)
    face = np.sort(distances)[:, 1].argmax()  # the loneliest point, which no other covers
    person, photo = face // 10 + 1, int(face % 10)
    page = visit("/?view=scatter")
    if host == "site":
        select(page, "Pick out", f"Person {person}")
    else:  # where the list is too long to be there at once
        page.get_by_role("combobox", name="Pick out").fill(f"Person {person}")
        page.get_by_role("option", name=f"Person {person}", exact=True).click()
    expect_in_chart(page, ".legend", f"Person {person}")
    expect(page.locator(".ef-ring")).to_be_visible()
    point = settled(page).locator(".scatterlayer .trace").last.locator(".point").nth(photo)
    card = page.locator(".ef-card").filter(has_text=f"Person {person}, photo {photo + 1}")

    def hover():  # Plotly moves the points again once it has made room for the legend.
        page.mouse.move(0, 0)
        page.mouse.move(*centre(point), steps=3)
        page.wait_for_timeout(200)
        return card.is_visible()

    wait_until(page, hover)
    x, y = centre(point)
    assert np.abs(pixels(card.locator("canvas")) - orl.images[face]).mean() < 5

    page.mouse.click(x, y, delay=50)
    expect_link(page, f"face={face}", f"pick-subject={person}")
    assert np.allclose(centre(page.locator(".ef-ring")), (x, y), atol=2)


@pytest.mark.both_hosts
def test_more_in_the_scatter(visit):
    page = visit("/?view=scatter&set=orl-relit")
    page.locator("details:not(.ef-drop-down) summary", has_text="More").click()
    select(page, "Eigenface up", "3")
    expect_in_chart(page, ".ytitle", "Weight 3")
    page.get_by_text("Draw points as faces").click()
    expect_link(page, "thumbnails=1")
    page.wait_for_function("document.querySelector('.ef-area canvas')?.width > 300")
    assert np.count_nonzero(pixels(page.locator(".ef-area canvas"))) > 10_000
    page.get_by_text("Subject beside lighting").click()
    expect(page.locator(".ef-ring")).to_have_count(2)
    expect_in_chart(page, ".legend", "Lighting (simulated)")
    page.get_by_role("button", name="Reset this view").click()
    expect(page.locator(".js-plotly-plot .ytitle")).to_have_count(1)
    expect_in_chart(page, ".ytitle", "Weight 2")


@pytest.mark.both_hosts
def test_no_button_of_a_chart_leads_off_the_device(visit):
    buttons = visit("/?view=error").locator(".modebar-btn")
    expect(buttons.first).to_be_attached()
    labels = {button.get_attribute("data-title") for button in buttons.all()}
    assert labels <= {"Zoom", "Pan", "Zoom in", "Zoom out", "Autoscale", "Reset axes", "Fullscreen"}


@pytest.mark.on_site
def test_a_set_without_lighting_offers_measured_brightness(visit):
    page = visit("/?view=scatter")
    select(page, "Colour by", "Left-right brightness")
    expect(page.locator(".cbtitle")).to_contain_text("Measured brightness")
    expect(page.get_by_text("no lighting labels")).to_contain_text("Yale")


@pytest.mark.both_hosts
def test_the_marker_follows_the_slider_on_every_curve(visit, orl_model):
    page = visit("/?view=error")
    flag = page.locator(".ef-flag")
    expect(flag).to_contain_text(f"E(k): {orl_model.errors[10] / 1e9:.2f} × 10⁹")
    before = page.evaluate(DOT)
    slider(page).press("PageUp")
    expect(flag).to_contain_text("k = 20")
    after = page.evaluate(DOT)
    assert after[0] > before[0] and after[1] > before[1]

    select(page, "Show", "Variance kept")
    expect(flag).to_contain_text(f"Kept: {100 * orl_model.kept[20]:.1f}")
    select(page, "Show", "Eigenvalue spectrum")
    page.get_by_text("Log scale", exact=True).click()
    expect(flag).to_contain_text(f"Eigenvalue: {orl_model.variances[19]:,.0f}")
    select(page, "Show", "Error on new faces")
    expect(flag).to_contain_text("Left out")


@pytest.mark.both_hosts
def test_the_faces_own_curve_follows_the_choice(visit, orl, orl_model):
    page = visit("/?view=error&curve=face")
    page.get_by_role("button", name="Person 1, photo 7").click()
    residual = orl.images[6] - orl_model.reconstruct(orl_model.project(orl.images[6], 10))
    error = np.sqrt(np.mean(residual**2))
    expect(page.locator(".ef-flag")).to_contain_text(f"This face: {error:.3g}")


def test_the_marker_keeps_its_value_in_fullscreen_and_past_the_second_fit(visit):
    page = visit("/?view=error&k=50&curve=left-out")
    page.locator(".js-plotly-plot").hover()
    page.get_by_role("button", name="Fullscreen").click()
    wait_until(page, lambda: page.locator(".js-plotly-plot").bounding_box()["height"] > 600)
    wait_until(page, lambda: page.evaluate(MISS) < 2)
    page.keyboard.press("Escape")
    slider(page).press("End")
    expect(page.locator(".ef-flag")).to_contain_text("k = 319")


def test_the_legend_hides_faces_too_and_a_swipe_scrolls(visit):
    link = "/?set=orl-relit&view=scatter&colour=lighting&thumbnails=1"
    page = visit(link, viewport=PHONE, touch=True)
    faces = page.locator(".ef-area canvas")

    def frames():
        """Which of the four groups' colours are drawn round a face."""
        drawn = colours(faces).reshape(-1, 1, 3) - [ImageColor.getrgb(c) for c in COLOURS[:4]]
        return (np.abs(drawn).max(axis=2) < 4).any(axis=0).tolist()

    wait_until(page, lambda: frames() == [True] * 4)
    page.locator(".legendtoggle").nth(2).click()
    wait_until(page, lambda: frames() == [True, True, False, True])
    centre(faces)
    top = faces.bounding_box()["y"]
    drag_by_finger(page, faces, 0, -120)
    wait_until(page, lambda: faces.bounding_box()["y"] < top - 50)
