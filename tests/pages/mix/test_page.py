import re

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
from scripts.driving import PHONE
from tests.pages.actions import (
    colours,
    drag,
    expect_link,
    expect_no_sideways_scroll,
    picture,
    pixels,
    press,
    saved_card,
    select,
    upload,
    wait_until,
)
from tests.pictures import no_face, portrait, saved, turned_phone_photo


def open_mix(visit, query="", **options):
    page = visit(f"/mix{query}", **options)
    expect(picture(page, "The mixed face")).to_have_attribute("data-k", "399")
    return page


def expect_face(page, image):
    def agrees():
        shown = pixels(picture(page, "The mixed face"))
        return shown.shape == image.shape and np.abs(shown - image.clip(0, 255)).max() <= 1.5

    wait_until(page, agrees)


def fader(page, number):
    return page.get_by_role("slider", name=f"Weight of eigenface {number}", exact=True)


@pytest.mark.app_and_site
def test_a_held_slider_adds_its_eigenface_and_the_link_restores_it(visit, orl_model):
    page = open_mix(visit)
    press(page, "Mean face")
    drag(page, fader(page, 2), 400, 0, release=False)
    expected = orl_model.reconstruct([0, 3 * np.sqrt(orl_model.variances[1])])
    expect_face(page, expected)
    page.mouse.up()
    expect_link(page, "start=mean", r"w=2\*3")
    page.reload()
    expect_face(page, expected)
    press(page, "More")
    expect(fader(page, 24)).to_be_attached()


@pytest.mark.on_site
def test_morph_exaggerate_and_the_nearest_face(visit, orl, orl_model):
    page, faces = open_mix(visit, "?face=20&to=94"), orl.images.astype(float)
    page.get_by_role("slider", name="Morph").fill("0.8")
    blend = 0.2 * faces[20] + 0.8 * faces[94]
    expect_face(page, blend)
    nearest = page.locator(".ef-neighbour")
    expect(nearest).to_contain_text("Person 10, photo 5")
    page.get_by_role("slider", name="Exaggerate").fill("-1")
    expect_face(page, 2 * orl_model.mean - blend)
    page.get_by_role("slider", name="Exaggerate").fill("0")
    fader(page, 1).fill("1")
    step = orl_model.reconstruct(np.sqrt(orl_model.variances[:1]))
    expect_face(page, step)
    page.get_by_role("slider", name="Exaggerate").fill("1")
    expect_face(page, blend + step - orl_model.mean)
    expect_link(page, r"add=1\*1")


@pytest.mark.on_site
def test_a_random_face_has_the_fitted_spread_and_is_saved(visit, orl_model):
    page = open_mix(visit, "?start=random-7")
    shown = pixels(picture(page, "The mixed face"))
    scores = orl_model.project(shown) / np.sqrt(orl_model.variances)
    assert (scores.mean(), scores.std()) == pytest.approx((0, 1), abs=0.15)
    card = saved_card(page).convert("L")
    assert card.size == (1080, 1080)
    face = card.crop((252, 48, 828, 748)).resize((92, 112), Image.Resampling.BOX)
    assert np.abs(np.asarray(face) - shown).mean() < 3


@pytest.mark.on_site
def test_the_plane_moves_two_sliders_on_a_phone(visit):
    page = open_mix(visit, "?start=mean", viewport=PHONE)
    ring = page.get_by_role("button", name="The mixed face")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        ring.press(key)
    assert [fader(page, number).input_value() for number in (1, 2, 3)] == ["0.2", "-0.1", "0"]
    expect(picture(page, "The mixed face")).to_be_in_viewport(ratio=1)
    expect_no_sideways_scroll(page)


@pytest.mark.app_and_site
def test_a_photo_is_a_start_and_stays_out_of_the_link(visit):
    page, photo, aligned = open_mix(visit), turned_phone_photo(), cached_dataset("orl-varied")
    requests = []
    page.on("request", lambda request: requests.append(request))
    upload(page, "me.jpg", photo)
    expect(picture(page, "The mixed face")).to_have_attribute("data-k", "400")
    expect(page.get_by_role("button", name="Your photo")).to_have_attribute("aria-pressed", "true")
    model, read = cached_model(aligned), load_photo(photo, colour=True)
    channels = cut_channels(read, find_faces(read)[0], frame_of(aligned))
    rebuilt = rebuilt_from(model, channels, 400).clip(0, 255)
    # The browser's finder places the face within a fraction of a pixel of Python's.
    assert np.abs(colours(picture(page, "The mixed face")) - rebuilt).mean() < 3
    assert {request.method for request in requests} == {"GET"}
    assert not [request.url for request in requests if "?" in request.url]
    fader(page, 1).fill("2")
    page.wait_for_timeout(500)
    assert "w=" not in page.url and "photo" not in page.url


@pytest.mark.app_and_site
def test_a_link_wins_over_the_photo_that_the_tab_holds(visit, orl, orl_model):
    page = open_mix(visit)
    address = page.url.partition("?")[0]
    upload(page, "me.jpg", saved(portrait(), "JPEG"))
    own = page.get_by_role("button", name="Your photo")
    expect_link(page, "set=orl-varied")
    expect(own).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(own).to_have_attribute("aria-pressed", "true")
    for link, face in [
        ("start=mean&present=1", orl_model.mean),
        ("set=orl&face=94&k=10", orl.images[94]),
    ]:
        page.goto(f"{address}?{link}")
        expect(own).to_have_attribute("aria-pressed", "false")
        expect(own).to_be_visible()  # so the photo has been weighed
        expect_face(page, face)


@pytest.mark.on_site
def test_a_face_that_is_still_loading_says_so_and_a_link_counts_once(visit):
    page = visit("/mix?set=digits&w=1*2&across=2&up=2")
    expect_link(page, r"w=1\*2", "across=2", "up=1")
    page.route("**/basis-1.bin", lambda route: route.abort())
    select(page, "Data set", "ORL, simulated lights")
    expect(page.get_by_text("Loading 3 %")).to_be_visible()
    expect(page.get_by_text("Save or share")).to_be_hidden()
    page.unroute("**/basis-1.bin")
    expect(page.get_by_text("Save or share")).to_be_visible()
    expect_link(page, "set=orl-relit")
    expect(page).not_to_have_url(re.compile("w="))


@pytest.mark.on_site
def test_what_is_said_of_a_photo_comes_into_view(visit):
    page = open_mix(visit, "?set=orl", viewport=PHONE)
    page.get_by_role("button", name="Upload").scroll_into_view_if_needed()
    upload(page, "cup.png", saved(no_face(), "PNG"))
    expect(page.get_by_text("No face was found")).to_be_in_viewport()


@pytest.mark.on_site
def test_presenting_the_set_picker_covers_no_thumbnail(visit):
    page = open_mix(visit, "?present=1")
    last = page.locator(".ef-start .ef-choice:visible").last.bounding_box()
    assert last["x"] + last["width"] <= page.locator(".st-key-set-picker").bounding_box()["x"]
