"""Test a colour photo on the grey basis."""

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from pca_core import load_photo
from pca_core.datasets import cached_dataset
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import find_faces
from pca_core.images.by_channel import cut_channels, rebuilt_from
from pca_core.runtime.fits import cached_model
from tests.pages.actions import (
    colours,
    drawn,
    expect_k,
    expect_link,
    expect_own_photo,
    picture,
    press,
    saved_card,
    upload,
    wait_until,
)
from tests.pictures import portrait, saved

PHOTO = saved(portrait(), "PNG")


def chroma(image):
    return np.ptp(np.asarray(image, int), axis=2).mean()


def downloaded(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=kind).click()
    return download.value.path()


@pytest.mark.on_site
def test_it_comes_back_in_colour_as_the_core_has_it_unless_switched_off(visit):
    page = visit("/your-face?frame=crop&detail=save")
    upload(page, "me.png", PHOTO)
    expect_own_photo(page)
    expect_k(page, 400)
    expect(page.get_by_text("by 3 × 400 weights")).to_be_visible()
    basis, photo = cached_dataset("orl-varied"), load_photo(PHOTO, colour=True)
    channels = cut_channels(photo, find_faces(photo)[0], frame_of(basis))
    expected = rebuilt_from(cached_model(basis), channels, 400)
    shown = colours(picture(page))
    assert np.abs(shown - expected).mean() < 4  # the two finders place the crop a little apart
    assert np.abs(shown.mean(axis=(0, 1)) - expected.mean(axis=(0, 1))).max() < 1.5

    table = np.genfromtxt(downloaded(page, "CSV"), delimiter=",", names=True)
    assert table.dtype.names[1::2] == ("weight", "weight_red", "weight_blue")
    assert np.corrcoef(table["weight"], table["weight_green"])[0, 1] > 0.98
    assert chroma(Image.open(downloaded(page, "PNG")).convert("RGB")) > 20
    assert chroma(saved_card(page).convert("RGB").crop((560, 200, 1000, 600))) > 20

    page.get_by_text("Colour", exact=True).click()
    expect_link(page, "rgb=0")
    for _ in range(2):
        wait_until(page, lambda: chroma(colours(picture(page))) == 0)
        expect(page.get_by_text("mean + 400 eigenfaces", exact=True)).to_be_visible()
        page.reload()
        expect_own_photo(drawn(page))
    page.get_by_text("Colour", exact=True).click()
    wait_until(page, lambda: chroma(colours(picture(page))) > 20)

    upload(page, "grey.jpg", saved(portrait().convert("L").convert("RGB"), "JPEG"))
    wait_until(page, lambda: chroma(colours(picture(page))) == 0)


def test_the_app_has_the_switch_too(visit):
    page = visit("/your-face?detail=save&rgb=0")
    upload(page, "me.png", PHOTO)
    expect_own_photo(page)
    assert chroma(colours(picture(page))) == 0
    page.get_by_text("Colour", exact=True).click()
    wait_until(page, lambda: chroma(colours(picture(page))) > 20)
    drawn(page)
    page.get_by_text("Colour", exact=True).click()
    expect_link(page, "rgb=0")
    wait_until(page, lambda: chroma(colours(picture(page))) == 0)


@pytest.mark.on_site
def test_on_mix_it_keeps_its_colour_and_gives_it_up_toward_a_grey_face(visit):
    page = visit("/your-face")
    upload(page, "me.png", PHOTO)
    expect_own_photo(page)
    own = colours(picture(page, "Original"))
    press(page, "Caricature")
    mixed = picture(page, "The mixed face")
    expect(mixed).to_have_attribute("data-k", "400")
    exaggerate = page.get_by_role("slider", name="Exaggerate")
    expect(exaggerate).to_have_value("2")
    assert chroma(colours(mixed)) > 20
    exaggerate.fill("1")
    wait_until(page, lambda: np.abs(colours(mixed) - own).mean() < 9)
    page.get_by_role("slider", name="Morph").fill("1")
    wait_until(page, lambda: chroma(colours(mixed)) < 0.1)

    blue = saved(Image.merge("RGB", portrait().split()[::-1]), "PNG")
    friend = {"name": "friend.png", "mimeType": "image/png", "buffer": blue}
    page.locator(".ef-morph input[type=file]").set_input_files(friend)
    expect(page.get_by_role("slider", name="Morph")).to_have_value("0.5")
    page.get_by_role("slider", name="Morph").fill("1")
    wait_until(page, lambda: np.abs(colours(mixed) - own[..., ::-1]).mean() < 14)
    page.get_by_text("Colour", exact=True).click()
    wait_until(page, lambda: chroma(colours(mixed)) == 0)
