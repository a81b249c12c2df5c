"""The photo stays on the device, for as long as promised. Pixels leave only by a press."""

import base64
import io
import json
import re

import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from pca_core.images.photos import MAX_BYTES
from tests.pages.actions import (
    drawn,
    expect_k,
    expect_link,
    expect_own_photo,
    go_back,
    picture,
    pixels,
    press,
    slider,
    upload,
    wait_until,
    watch_sending,
)
from tests.pictures import astronaut, portrait, saved, turned_phone_photo

STORED = "Object.entries(sessionStorage).filter(([key]) => key.includes('photo'))"
# As the page leaves, it notes the time. This makes that seem so many seconds earlier.
AGE = """(seconds) => addEventListener("pagehide", () =>
  sessionStorage.setItem("eigenfaces-photo-seen", Date.now() - 1000 * seconds))"""
BLOCK_STORAGE = """Object.defineProperty(window, "sessionStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); } })"""
LASTING = "async () => [localStorage, document.cookie, await indexedDB.databases()]"


def crop(page):
    return pixels(picture(page, "Original"))


def forget_button(page):
    return page.get_by_role("button", name="Forget my photo")


def test_over_plain_http_nothing_of_a_photo_is_sent_on_your_face_or_mix(browser, server):
    with browser.new_page() as page:
        sent = watch_sending(page)
        page.goto(server.url.replace("127.0.0.1", "laptop.test") + "/your-face")
        assert not page.evaluate("isSecureContext")
        for name, content in [
            ("a.jpg", turned_phone_photo()),
            ("b.png", saved(ImageOps.mirror(portrait()), "PNG")),
            ("c.webp", saved(astronaut(), "WEBP")),
        ]:
            expect_k(drawn(page), 400)
            before = crop(page)
            upload(page, name, content)
            wait_until(page, lambda before=before: np.abs(crop(page) - before).mean() > 5)
            expect_own_photo(page)
        press(page, "Caricature")
        expect(page.get_by_text("Exaggerate × 2.00")).to_be_visible()
        assert 0 < max(sent) < 2000  # bytes, of which the smallest of the photos has 25,000

        drawn(page).get_by_text("Mirror", exact=True).click()
        expect(page.locator(".ef-trouble")).to_contain_text(re.compile("over HTTPS.*Upload"))
        expect(page.get_by_text("Upload", exact=True)).to_be_visible()


@pytest.mark.app_and_site
def test_it_survives_another_page_back_and_a_reload_until_it_is_forgotten(visit):
    page = visit("/your-face?detail=weights")
    upload(page, "me.jpg", turned_phone_photo())
    expect_own_photo(page)
    automatic = crop(page)
    press(page, "Adjust")
    page.get_by_role("slider", name="Turn").fill("20")
    wait_until(page, lambda: np.abs(crop(page) - automatic).mean() > 10)
    placed = crop(page)

    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.locator(".st-key-stepper")).to_be_visible()
    go_back(page)
    expect_own_photo(page)
    assert np.array_equal(crop(page), placed)

    stored = json.loads(dict(page.evaluate(STORED))["eigenfaces-photo"])
    assert max(Image.open(io.BytesIO(base64.b64decode(stored["jpeg"]))).size) == 1280
    assert len(json.dumps(page.evaluate(LASTING))) < 1000
    press(page, "Forget my photo")
    assert page.evaluate(STORED) == []
    expect(page.get_by_text("The sample is")).to_be_visible()
    expect(slider(page)).to_have_attribute("aria-valuetext", "400 of 2399")


@pytest.mark.on_site
def test_it_goes_when_the_tab_was_closed_for_three_minutes_and_is_in_no_other(visit):
    page = visit("/your-face?detail=weights")
    upload(page, "me.jpg", saved(portrait(), "JPEG"))
    expect_own_photo(page)
    with page.context.expect_page() as popup:
        page.evaluate("window.open(location.href, '_blank', 'noopener')")
    expect(forget_button(drawn(popup.value))).to_be_disabled()
    popup.value.close()

    page.evaluate(AGE, 170)
    page.reload()
    expect_own_photo(page)
    page.evaluate(AGE, 181)
    page.goto(page.url.replace("your-face/", ""))  # any page of the site throws it away
    assert drawn(page).evaluate(STORED) == []


@pytest.mark.on_site
def test_with_storage_blocked_it_works_until_a_reload(browser, front_end, site):
    with browser.new_page() as page:
        page.add_init_script(BLOCK_STORAGE)
        page.goto(f"{site.url}/your-face/?detail=weights")
        upload(drawn(page), "me.jpg", saved(portrait(), "JPEG"))
        expect_own_photo(page)
        page.reload()
        expect(forget_button(drawn(page))).to_be_disabled()


def test_what_the_browser_cannot_read_is_converted_only_at_a_press(visit):
    page = visit("/your-face?detail=weights&_mirror=1")
    expect(page.locator("video")).to_have_count(0)
    sent, heic = watch_sending(page), saved(portrait(), "HEIF")
    upload(page, "<b>me</b>.heic", heic)
    expect(page.get_by_text("<b>me</b>.heic: This browser cannot read this format")).to_be_visible()
    expect(page.get_by_text("damaged")).to_have_count(0)
    assert not sent
    press(page, "Send it to the app, to be converted")
    expect_own_photo(page)
    face = crop(page)

    upload(page, "cut.tif", saved(portrait(), "TIFF")[:5000])
    press(page, "Send it to the app, to be converted")
    expect(page.get_by_text("cut.tif: The image is cut off")).to_be_visible()
    assert np.array_equal(crop(page), face)
    expect_link(page, "detail=weights")
    assert "_" not in page.url


@pytest.mark.on_site
def test_the_limits_hold_in_the_browser_and_leave_the_photo(visit, tmp_path):
    page = visit("/your-face?k=790&detail=weights")
    expect_k(page, 790)
    before = crop(page)
    (tmp_path / "big.jpg").write_bytes(bytes(MAX_BYTES + 1))
    page.locator("input[type=file]").first.set_input_files(tmp_path / "big.jpg")
    expect(page.get_by_text("big.jpg: The file is 51 MB, and the limit is 50 MB")).to_be_visible()
    for name, content, refusal in [
        ("wide.png", saved(Image.new("1", (12_000, 10_001)), "PNG"), "limit is 120 megapixels"),
        ("empty.jpg", b"", "The file is empty"),
        ("me.heic", b"no picture", "Only Safari reads HEIC"),
    ]:
        upload(page, name, content)
        expect(page.locator(".ef-refusal")).to_contain_text(re.compile(f"{name}.*{refusal}"))
    assert np.array_equal(crop(page), before)
