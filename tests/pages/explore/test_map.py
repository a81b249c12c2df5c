"""Test the Scatter view in a browser."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from scripts.driving import PHONE
from tests.pages.actions import (
    centre,
    colours,
    drag,
    drag_by_finger,
    expect_link,
    expect_no_sideways_scroll,
    numbers,
    picture,
    pixels,
    press,
    select,
    upload,
    wait_until,
)
from tests.pictures import class_photos, png, zipped

MAP = "/?view=scatter"


def cloud(page):
    return page.locator(".ef-map-panel .ef-ground > canvas").first


def thumbnails(page):
    return int(cloud(page).get_attribute("data-thumbnails"))


def place(page):
    """Return the two weights that the caption gives."""
    text = page.locator(".ef-pointer-face small").first.text_content().replace("\u00a0", "")
    terms = re.findall(r"([+−][\d,.]+)×", text)
    return np.array([float(term.replace("−", "-").replace(",", "")) for term in terms])


def move_to(page, x, y):
    page.mouse.move(x, y)
    wait_until(page, lambda: np.allclose(centre(page.locator(".ef-cross").first), (x, y), atol=1.5))
    return place(page)


def titles(page):
    return page.locator(".ef-map-panel > small:not(.unseen)")


def expect_axes(page, x, y):
    expect(titles(page)).to_have_text([re.compile(f"^Weight {axis} ") for axis in (x, y)])


@pytest.mark.app_and_site
def test_every_place_has_the_cores_face_on_equal_scales(visit, orl_model):
    page = visit(f"{MAP}&y=3")
    page.context.set_offline(True)
    x, y = centre(cloud(page))
    start, end = move_to(page, x, y), move_to(page, x + 120, y - 120)
    assert (end - start)[0] == pytest.approx((end - start)[1], rel=0.02)
    expected = orl_model.reconstruct([end[0], 0, end[1]]).clip(0, 255)
    assert np.abs(pixels(picture(page, "Face at the pointer")) - expected).max() <= 1
    lowest = orl_model.reconstruct([0, 0, -2 * np.sqrt(orl_model.variances[2])]).clip(0, 255)
    assert np.abs(pixels(picture(page, "Mean face −2σ along eigenface 3")) - lowest).max() <= 1


@pytest.mark.app_and_site
def test_pointing_at_a_photo_shows_it_and_its_person_and_a_click_chooses_it(visit, orl, orl_model):
    places = orl_model.project(orl.images, 2)
    distances = np.linalg.norm(places - places[:, None], axis=-1)
    face = np.sort(distances)[:, 1].argmax()  # the loneliest point, which no other covers
    page = visit(f"{MAP}&thumbnails=0")
    x, y = centre(cloud(page))
    start = move_to(page, x, y)
    per_pixel = (move_to(page, x + 100, y) - start)[0] / 100
    right, up = (places[face] - start) / per_pixel
    page.mouse.move(0, 0)
    wait_until(page, lambda: not np.ptp(colours(cloud(page)), axis=2).max() > 20)

    assert move_to(page, x + right, y - up) == pytest.approx(places[face], abs=3 * per_pixel)
    photo = page.locator(".ef-pointer-face figure").last
    expect(photo).to_contain_text(f"Person {face // 10 + 1}, photo {face % 10 + 1}")
    wait_until(page, lambda: np.abs(pixels(photo.locator("canvas")) - orl.images[face]).mean() < 5)
    rows, columns = np.nonzero(np.ptp(colours(cloud(page)), axis=2) > 100)
    own = places[face // 10 * 10 :][:10]
    assert [np.ptp(columns), np.ptp(rows)] == pytest.approx(np.ptp(own, axis=0) / per_pixel, abs=18)

    page.mouse.click(x + right, y - up)
    expect_link(page, f"face={face}")
    assert np.allclose(centre(page.locator(".ef-ring")), (x + right, y - up), atol=3)


@pytest.mark.app_and_site
def test_the_zoom_and_the_choices_are_in_the_link_until_reset(visit):
    page = visit(MAP)
    wait_until(page, lambda: thumbnails(page) > 25)
    select(page, "Pick out", "Person 7")
    select(page, "Eigenface up", "14")
    expect_axes(page, 1, 14)
    press(page, "Zoom in")
    drag(page, cloud(page), 50, 30)
    middle = move_to(page, *centre(cloud(page)))
    expect_link(page, "y=14", "pick-subject=7")
    wait_until(page, lambda: f"zoom=1.6_{int(middle[0] / 100)}" in page.url)

    page.reload()
    expect(page.locator(".ef-map-key")).to_contain_text("Person 7")
    assert move_to(page, *centre(cloud(page))) == pytest.approx(middle, abs=30)
    press(page, "Reset this view")
    expect_axes(page, 1, 2)
    expect(page).not_to_have_url(re.compile("zoom|pick|y="))


@pytest.mark.on_site
def test_the_keyboard_points_chooses_and_zooms(visit):
    page = visit(MAP)
    area, before = page.get_by_role("application"), place(page)
    area.press("Shift+ArrowLeft")
    wait_until(page, lambda: place(page)[0] < before[0] - 500)
    assert place(page)[1] == pytest.approx(before[1], abs=2)
    expect(page.locator("[aria-live].unseen")).to_contain_text("Person")
    area.press("Enter")
    expect_link(page, r"face=\d+")
    area.press("+")
    expect_link(page, r"zoom=1\.6_.*")
    area.press("0")
    expect(page).not_to_have_url(re.compile("zoom"))


@pytest.mark.on_site
def test_a_finger_points_sideways_and_scrolls_upright(visit):
    page = visit(MAP, viewport=PHONE, touch=True)
    expect_no_sideways_scroll(page)
    expect(picture(page, "Face at the pointer")).to_be_in_viewport(ratio=1)
    drag_by_finger(page, cloud(page), -90, 0)
    wait_until(page, lambda: place(page)[0] < -2000)
    top = cloud(page).bounding_box()["y"]
    drag_by_finger(page, cloud(page), 0, -120)
    wait_until(page, lambda: cloud(page).bounding_box()["y"] < top - 50)


@pytest.mark.on_site
def test_ten_digits_have_ten_colours(visit):
    page = visit(f"{MAP}&set=digits")
    marks = page.locator(".ef-map-key button i")
    expect(marks).to_have_count(10)
    keyed = {mark.evaluate("it => getComputedStyle(it).color") for mark in marks.all()}
    assert len(keyed) == 10 and thumbnails(page) == 0
    drawn = colours(cloud(page)).reshape(-1, 3)
    for colour in keyed:
        assert (np.abs(drawn - np.array(re.findall(r"\d+", colour), int)).max(axis=1) < 4).any()


@pytest.mark.app_and_site
def test_the_relit_faces_are_one_click_away_and_show_what_each_eigenface_carries(visit):
    page = visit(MAP)
    select(page, "Colour by", "Left-right brightness")
    expect(page.locator(".ef-map-key")).to_contain_text("left brighter")
    page.get_by_role("link", name="Try the relit faces").click()
    expect(page.get_by_text("As textbooks say")).to_contain_text("weights 1 to 3")
    expect_link(page, "set=orl-relit", "colour=lighting")
    expect(page.get_by_role("link", name="Light and identity")).to_be_attached()

    page.get_by_role("button", name=re.compile(r"Lighting.*49\s% of weight 3$")).click()
    expect_axes(page, 3, 2)
    select(page, "Colour by", "Subject")
    press(page, "Best axes")
    expect_axes(page, 5, 4)


@pytest.mark.on_site
def test_two_panels_have_titles_and_one_scale(visit):
    page = visit(f"{MAP}&set=orl-relit&both=1")
    expect(page.locator(".ef-map-key b")).to_have_text(["Subject", "Lighting (simulated)"])
    press(page, "Zoom in")
    expect_link(page, r"zoom=1\.6_.*")
    left, right = page.locator(".ef-map-panel .ef-ground").all()
    assert left.bounding_box()["width"] == pytest.approx(right.bounding_box()["width"], abs=1)
    assert numbers(left.locator(".ef-labels")) == numbers(right.locator(".ef-labels"))


def open_own_set(visit, photos):
    page = visit("/data?part=own")
    upload(page, "own.zip", zipped(photos))
    page.get_by_role("button", name="Fit and use this set").click()
    page.get_by_role("link", name="Explore it").click()
    page.get_by_role("tab", name="Scatter").click()
    return page


def test_a_set_without_labels_has_a_map(visit, orl):
    page = open_own_set(visit, {f"{i}.png": png(orl.images[10 * i]) for i in range(12)})
    expect(cloud(page)).to_have_attribute("data-points", "12")
    expect(page.get_by_text("no labels that form groups")).to_be_visible()
    assert thumbnails(page) > 5


def test_names_stay_text_and_out_of_the_link(visit, orl):
    page = open_own_set(visit, class_photos(orl, ["<img src=x> *a*", "Bo", "Cy"]))
    page.locator(".ef-map-key").get_by_role("button", name="<img src=x> *a*").click()
    page.get_by_label("Draw points as").check()
    expect_link(page, "thumbnails=1")
    assert "pick" not in page.url and not page.locator(".ef img[src=x]").count()
