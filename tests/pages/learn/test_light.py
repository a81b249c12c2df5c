"""Test the chapter on light and identity."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pca_core import load_dataset
from pca_core.runtime.fits import cached_model
from tests.pages.actions import drag, expect_link, picture, pixels, wait_until

CHAPTER = "/learn?chapter=light"


def side_light(canvas):
    left, right = np.array_split(pixels(canvas), 2, axis=1)
    return right.mean() - left.mean()


@pytest.mark.app_and_site
def test_the_light_comes_from_where_the_lamp_is(visit, front_end, data_file):
    data_file("CroppedYale.zip")
    page = visit(CHAPTER)
    source = "The light is simulated" if front_end == "site" else "These are real photos"
    expect(page.get_by_text(source)).to_be_visible()
    photo, rebuilt = picture(page, "Under this lamp"), picture(page, "Rebuilt under this lamp")
    assert side_light(photo) < -15
    drag(page, page.get_by_role("button", name="The lamp", exact=True), 110, 0)
    wait_until(page, lambda: side_light(photo) > 15)
    assert np.abs(pixels(photo) - pixels(rebuilt)).mean() < 8


@pytest.mark.app_and_site
def test_leaving_out_the_first_eigenfaces(visit):
    page, relit = visit(f"{CHAPTER}&skip=2"), load_dataset("orl-relit")
    model, photo = cached_model(relit), relit.images[0]
    rest = (photo - model.reconstruct(model.project(photo, 2)) + model.mean).clip(0, 255)
    assert np.abs(pixels(picture(page, "Person 1, photo 1, without 2")) - rest).max() <= 1
    page.get_by_role("slider", name="Eigenfaces left out").first.fill("0")
    expect(page.get_by_text("Original ORL: 98.5 %")).to_be_visible()
    expect_link(page, "skip=0")

    page.goto(page.get_by_role("link", name="scatter", exact=True).evaluate("link => link.href"))
    expect(page.locator(".ef-map-key b")).to_have_text("Lighting (simulated)")
