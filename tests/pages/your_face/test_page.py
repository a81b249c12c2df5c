import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pages.view import on_device
from pca_core import load_photo
from pca_core.datasets import cached_dataset
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import find_faces
from pca_core.faces.sample import sample
from pca_core.images.tone import cut
from pca_core.runtime.fits import cached_model
from scripts.driving import PHONE
from tests.pages.actions import (
    centre,
    expect_k,
    expect_link,
    expect_no_sideways_scroll,
    expect_own_photo,
    numbers,
    picture,
    pixels,
    select,
    slider,
    upload,
    wait_until,
)
from tests.pages.views import said
from tests.pictures import (
    astronaut,
    cut_as_shown,
    errors_in_own_tone,
    group_photo,
    no_face,
    saved,
    turned_phone_photo,
)


@pytest.fixture(scope="module")
def aligned():
    return cached_dataset("orl-varied")


def open_page(visit, query="", **options):
    """Open the page with grey crops. `test_portraits.py` tests it with its defaults."""
    page = visit(f"/your-face?frame=crop&rgb=0{query}", **options)
    expect_k(page, 400)
    return page


def crop(page):
    return pixels(picture(page, "Original"))


def wait_for_crop(page, expected, tolerance=0):
    wait_until(page, lambda: np.abs(crop(page) - expected).mean() <= tolerance)


def wait_for_face(page, matched):
    """Wait until the page shows this face, which may be in another tone."""
    wait_until(page, lambda: np.corrcoef(crop(page).flat, matched.flat)[0, 1] > 0.93)


@pytest.mark.on_site
def test_a_turned_phone_photo_is_rebuilt_as_python_would(visit, aligned):
    page = open_page(visit, "&detail=weights")
    for part in (picture(page, "Photo"), picture(page, "Residual"), slider(page)):
        expect(part).to_be_in_viewport(ratio=1)
    samples_crop = crop(page)

    upload(page, "IMG_0001.JPG", photo := turned_phone_photo())
    expect_own_photo(page)
    read, model = load_photo(photo, colour=True), cached_model(aligned)
    pythons = cut(read, find_faces(read)[0], frame_of(aligned))
    assert np.abs(crop(page) - pythons.own).mean() < 3
    assert numbers(page.locator(".ef-error"))[0] == pytest.approx(
        errors_in_own_tone(pythons, model)[400], abs=0.3
    )

    # The two finders may differ by a fraction of a pixel, so the rest starts from the page's crop.
    own = cut_as_shown(crop(page), frame_of(aligned))
    slider(page).press("End")
    expect_k(page, 2399)
    rebuilt = own.undone(model.reconstruct(model.project(own.matched))).clip(0, 255)
    assert np.abs(pixels(picture(page)) - rebuilt).max() <= 1.5  # half a level is the crop's

    upload(page, "![x](http:--far.example).jpg", photo[:300])
    expect(page.locator(".ef-refusal")).to_contain_text("![x](http:--far.example).jpg: This")
    assert np.array_equal(crop(page), own.shown)
    page.get_by_role("button", name="Forget my photo").click()
    wait_for_crop(page, samples_crop)


@pytest.mark.on_site
def test_a_dark_photo_has_a_face_and_stays_dark(visit, aligned):
    page, dark = open_page(visit, "&detail=weights"), np.asarray(astronaut()) // 8
    upload(page, "night.png", saved(Image.fromarray(dark), "PNG"))
    expect_own_photo(page)
    expected = cut(dark, find_faces(np.asarray(astronaut()))[0], frame_of(aligned)).own
    assert np.abs(crop(page) - expected).mean() < 1
    assert pixels(picture(page)).mean() == pytest.approx(expected.mean(), abs=0.5)


@pytest.mark.on_site
def test_numbers_wait_for_the_eigenfaces_that_they_need(browser, front_end, site):
    with browser.new_page() as page:
        page.route("**/basis-2.bin", lambda route: route.abort())
        page.goto(f"{site.url}/your-face/?detail=save")
        expect(page.locator(".ef-pictures")).to_contain_text("loading eigenface 43 of 400")
        expect(page.locator(".ef-error")).to_have_text("…")
        expect(table := page.get_by_role("button", name="CSV")).to_be_disabled()
        slider(page).press("Home")
        assert numbers(page.locator(".ef-error"))[0] > 10
        page.unroute_all()
        expect(table).to_be_enabled()


def test_a_shrunk_basis_says_so(yale, orl):
    assert "shrunk to 148 × 195" in said(on_device.shrunk_note(yale))
    assert not said(on_device.shrunk_note(orl))


@pytest.mark.on_site
def test_another_face_of_a_group_can_be_picked(visit, orl, aligned):
    page = open_page(visit)
    upload(page, "class.png", saved(Image.fromarray(group_photo(orl)[0]), "PNG"))
    expect_own_photo(page)
    wait_for_face(page, aligned.images[25])
    page.get_by_role("button", name="Next face").click()
    wait_for_face(page, aligned.images[94])
    x, y = centre(picture(page, "Photo"))
    scale = picture(page, "Photo").bounding_box()["width"] / 900
    page.mouse.click(x + (754 - 450) * scale, y + (290 - 250) * scale)
    wait_for_face(page, aligned.images[194])


@pytest.mark.on_site
def test_a_picture_without_a_face_is_placed_by_hand(visit):
    page = open_page(visit)
    upload(page, "cup.jpg", saved(no_face(), "JPEG"))
    expect_own_photo(page)
    expect(page.get_by_text("No face was found")).to_be_visible()
    expect(page.get_by_role("slider", name="Zoom")).to_be_visible()
    before = crop(page)

    x, y = centre(picture(page, "Photo"))
    ten_pixels = 10 / 75 * 0.62 * picture(page, "Photo").bounding_box()["width"]
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + ten_pixels, y, steps=5)
    page.mouse.up()
    wait_until(
        page, lambda: np.corrcoef(crop(page)[:, 10:].flat, before[:, :-10].flat)[0, 1] > 0.98
    )
    expect(page.get_by_text("placed this by hand")).to_be_visible()


@pytest.mark.on_site
def test_two_fingers_turn_the_photo_on_a_phone(visit):
    page = open_page(visit, viewport=PHONE, touch=True)
    expect_no_sideways_scroll(page)
    automatic = crop(page)
    page.get_by_role("button", name="Adjust").tap()
    turn = page.get_by_role("slider", name="Turn")
    before = float(turn.input_value())
    x, y = centre(picture(page, "Photo"))
    screen = page.context.new_cdp_session(page)
    for kind, dx, dy in [("touchStart", 40, 0), ("touchMove", 35, 20)]:
        fingers = [{"x": x + side * dx, "y": y + side * dy} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    wait_until(page, lambda: np.abs(crop(page) - automatic).mean() > 10)
    assert float(turn.input_value()) - before == pytest.approx(30, abs=2)
    page.get_by_role("button", name="Back to automatic").click()
    wait_for_crop(page, automatic)


@pytest.mark.app_and_site
def test_the_views_and_downloads(visit, aligned):
    page = open_page(visit)
    expect(page.locator(".ef-flag")).to_contain_text("Typical face of the set")
    on_the_curve = numbers(page.locator(".ef-flag > span", has_text="The sample"))
    assert on_the_curve == pytest.approx(numbers(page.locator(".ef-error")), abs=0.06)
    aligned_error = float(page.locator(".ef-error").text_content())
    page.get_by_text("Align the face").click()
    expect(page.get_by_text("Not aligned")).to_be_visible()
    assert float(page.locator(".ef-error").text_content()) > aligned_error
    page.get_by_text("Align the face").click()
    expect(page.get_by_text("Aligned crop")).to_be_visible()

    page.get_by_role("tab", name="Scatter").click()
    expect(page.locator("canvas[data-points]")).to_have_attribute("data-points", "800")
    expect(page.locator(".ef-ring")).to_be_visible()
    page.get_by_role("tab", name="Download").click()

    def saved_by(kind):
        with page.expect_download() as download:
            page.get_by_role("button", name=kind).click()
        return download.value.path()

    model, shown = cached_model(aligned), crop(page)
    weights = np.genfromtxt(saved_by("CSV"), delimiter=",", names=True)["weight"]
    exact = cut(sample().photo, sample().faces[0], frame_of(aligned))
    assert np.abs(weights - model.project(exact.matched)).max() < 2
    strip = Image.open(saved_by("PNG")).convert("L")
    for left, expected in [(0, exact.undone(model.mean)), (strip.width - 256, shown)]:
        enlarged = Image.fromarray(expected.astype(np.float32)).resize((256, 304), Image.BILINEAR)
        assert np.abs(np.asarray(strip)[:304, left : left + 256] - np.asarray(enlarged)).mean() < 3


def test_the_set_the_face_and_a_chosen_k_survive_a_change_of_page(visit):
    page = visit("/?face=31")
    expect_k(page, 10)
    page.get_by_role("link", name="Your face").click()
    expect_link(page, "set=orl-varied", "k=400")
    slider(page).press("ArrowLeft")
    select(page, "Data set", "ORL, simulated lights")
    wait_until(page, lambda: crop(page).shape == (112, 92))
    page.get_by_role("link", name="Explore").click()
    expect_link(page, "set=orl-relit", "face=31", "k=399")
    expect(page.locator(".ef-pictures")).to_contain_text("Person 4, photo 2")
