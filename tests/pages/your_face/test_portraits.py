"""Your face opens with two portraits, on the varied basis."""

import base64
import re

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from scripts.driving import PHONE
from tests.pages.actions import (
    colours,
    drawn,
    expect_k,
    expect_link,
    expect_own_photo,
    picture,
    press,
    saved_card,
    slider,
    upload,
    wait_until,
)
from tests.pictures import no_face, portrait, saved, turned_phone_photo

FACE = np.s_[250:410, 210:350]  # well inside the rebuilt part of a portrait
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
  dataTransfer.items.add(new File([bytes], "me.png", { type: "image/png" }));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector(".ef-slider").dispatchEvent(event);
}"""


def portraits(page):
    return [colours(picture(page, f"{name} portrait")) for name in ("Original", "Rebuilt")]


def with_photo(visit, photo, **options):
    page = visit("/your-face", **options)
    upload(page, "me.jpg", photo)
    expect_own_photo(page)
    expect_k(page, 400)
    return page


@pytest.mark.app_and_site
def test_only_the_face_is_rebuilt_and_the_basis_comes_as_k_asks(visit):
    page = visit("/your-face")
    expect_k(page, 400)
    expect_link(page, "set=orl-varied", "k=400")
    original, near = portraits(page)
    slider(page).press("Home")
    expect_k(page, 0)
    _, mean = portraits(page)
    assert np.array_equal(mean[:150], original[:150]) and np.array_equal(mean[520:], original[520:])
    assert np.abs(near - original)[FACE].mean() < 0.6 * np.abs(mean - original)[FACE].mean()
    assert mean[FACE].mean(axis=(0, 1)) == pytest.approx(original[FACE].mean(axis=(0, 1)), abs=12)
    # Nothing of the photo's detail is left within the blend.
    assert np.abs(np.diff(mean[FACE], axis=1)).max() < 5

    fetched = page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    assert max(int(n) for n in re.findall(r"basis-(\d+)", " ".join(fetched))) == 13
    slider(page).press("End")
    expect_k(page, 2399)


@pytest.mark.on_site
def test_the_outline_and_the_crops_can_be_shown(visit):
    page = visit("/your-face")
    expect(page.get_by_text("Only the face is rebuilt")).to_be_visible()
    page.get_by_label("Outline").check()
    assert (np.abs(portraits(page)[1] - [255, 216, 77]).max(axis=2) < 3).sum() > 300
    error = page.locator(".ef-error")
    expect(error).to_have_text(re.compile(r"\d"))
    before = error.text_content()
    page.get_by_label("Crops and residual").check()
    expect_link(page, "frame=crop")
    page.reload()
    expect(picture(page, "Residual")).to_be_visible()
    expect(picture(page, "Rebuilt portrait")).to_be_hidden()
    expect(error).to_have_text(before)


@pytest.mark.on_site
def test_a_reload_does_not_change_the_error(visit):
    page = with_photo(visit, turned_phone_photo())
    before = colours(picture(page)), page.locator(".ef-error").text_content()
    page.reload()
    expect_own_photo(drawn(page))
    expect(page.locator(".ef-error")).to_have_text(before[1])
    assert np.array_equal(colours(picture(page)), before[0])


@pytest.mark.on_site
def test_the_card_leads_to_the_site(visit):
    page = visit("/your-face")
    expect_k(page, 400)
    card = np.asarray(saved_card(page).convert("L"))[850:, 850:]
    address, *_ = cv2.QRCodeDetector().detectAndDecode(cv2.resize(card, None, fx=3, fy=3))
    assert address == "https://example.org/faces/"


@pytest.mark.on_site
def test_a_phone_can_take_a_photo(visit):
    expect(visit("/your-face").get_by_role("button", name="Take a photo")).to_have_count(0)
    page = visit("/your-face", viewport=PHONE, touch=True)
    with page.expect_file_chooser() as chooser:
        press(page, "Take a photo")
    assert chooser.value.element.get_attribute("capture") == "user"


@pytest.mark.on_site
def test_a_photo_can_be_dropped_anywhere_and_a_deep_one_is_not_dark(visit):
    page, grey = visit("/your-face"), np.asarray(portrait().convert("L"))
    deep = saved(Image.fromarray(16 * grey.astype(np.uint16)), "PNG")
    page.evaluate(DROP, base64.b64encode(deep).decode())
    expect_own_photo(page)
    assert portraits(page)[0][FACE].mean() > 120


@pytest.mark.on_site
def test_forget_stops_a_first_reading_and_a_recording(visit):
    page, held, downloads = visit("/your-face"), [], []
    page.route("**/finder/worker.js", lambda route: held.append(route))
    upload(page, "me.jpg", turned_phone_photo())
    expect(page.get_by_text("Looking for a face")).to_be_visible()
    press(page, "Forget my photo")
    wait_until(page, lambda: held)
    held[0].continue_()
    page.unroute_all()
    page.wait_for_timeout(3000)
    expect(page.get_by_text("The sample is")).to_be_visible()

    upload(page, "me.jpg", turned_phone_photo())
    expect_own_photo(page)
    page.on("download", lambda file: downloads.append(file))
    page.get_by_text("Save or share").click()
    press(page, "Short loop")
    press(page, "Forget my photo")
    page.wait_for_timeout(5000)
    assert not downloads


@pytest.mark.on_site
def test_messages_are_about_the_last_file_only(visit):
    page = with_photo(visit, saved(no_face(), "JPEG"))
    expect(page.get_by_text("No face was found")).to_be_visible()
    upload(page, "empty.jpg", b"")
    expect(page.get_by_text("The file is empty")).to_be_visible()
    expect(page.get_by_text("No face was found")).to_be_hidden()


@pytest.mark.on_site
def test_the_caricature_stays_in_the_portrait(visit):
    page = with_photo(visit, turned_phone_photo())
    original, _ = portraits(page)
    press(page, "Caricature")
    expect(page.get_by_text("Exaggerate × 2.00")).to_be_visible()
    mixed = colours(picture(page, "The mixed portrait"))
    assert np.array_equal(mixed[:100], original[:100])
    assert mixed[FACE].std() > 1.1 * original[FACE].std()
