"""Test every page with a colour set."""

import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from skimage import data

from pages.beyond.page import TOPICS
from pages.beyond.page import screen as beyond
from pages.learn.chapter_view import ABOUT_THE_SET, chapter_view
from pages.server.browser_code import CODE
from pages.view.choices import Choices
from pages.view.credit import credit
from pca_core.arrays import to_pixels
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import find_faces
from pca_core.faces.smile import smile
from pca_core.images.resize import shrink_pixels
from pca_core.images.tone import cut
from pca_core.runtime.fits import cached_model
from scripts.driving import serve
from tests.pages.actions import (
    colours,
    expect_k,
    expect_link,
    expect_own_photo,
    picture,
    select,
    settled,
    slider,
    upload,
    wait_until,
)
from tests.pages.views import said
from tests.pictures import cut_as_shown, saved


@pytest.fixture(scope="module")
def small(tinted):
    return replace(tinted, images=shrink_pixels(tinted.images, (28, 23)))


@pytest.fixture(scope="module")
def london_app(browser, london_folder):
    with serve(env={"EIGENFACES_DATA": str(london_folder)}) as server:
        yield server


def test_the_lesson_counts_three_numbers_a_pixel(small, orl):
    texts = {name: said(chapter_view(name, small, Choices())) for name in ABOUT_THE_SET}
    assert "$d$ = 644 entries" in texts["point"] and "3 × 644 = **1,932**" in texts["point"]
    assert "60 × 1,932" in texts["faces"] and "of 1,932 dimensions" in texts["rank"]
    assert not re.search("<<|red and blue|Red entries", "".join(texts.values()))
    assert "3 × 10,304 = **30,912**" in said(chapter_view("point", orl, Choices()))


@pytest.mark.slow
def test_every_experiment_runs_in_colour(small):
    others = [("curved", {"shape": "turning"}), ("ica", {"sources": "faces"})]
    others += [("whitening", {"whitened": "faces"}), ("outliers", {"damage": "glare"})]
    for topic, link in [*((topic, {}) for topic in TOPICS), *others]:
        text = said(beyond(small, Choices({"topic": topic, **link})))
        assert re.search(r"\*\*.*\n.*\*\*", text, re.DOTALL), topic  # the lead, and a finding
        assert not re.search(r"\b(nan|inf|Red is)\b", re.sub("<img.*?>", "", text)), topic


def test_whose_faces_on_london(london):
    choices = Choices({"topic": "whose"})
    text = said(beyond(london, choices))
    assert "smallest group has 9 people" in text and "“black”, is rebuilt **worse**" in text
    assert choices.credit == credit(london)


def test_explore_is_exact_in_colour_and_the_switch_is_in_the_link(visit, london, london_app):
    page, model = visit("/?set=london-aligned&face=5&k=100", at=london_app), cached_model(london)
    expect_k(page, 100)
    exact = model.reconstruct(model.project(london.images[5], 100))
    assert np.abs(colours(picture(page)) - exact.clip(0, 255)).max() <= 1
    expect(page.locator(".ef-photos button")).to_have_count(2)
    page.get_by_text("Colour", exact=True).click()
    expect_link(page, "rgb=0", "face=5", "k=100")
    wait_until(page, lambda: not np.ptp(colours(picture(page)), axis=2).any())
    page = visit("/?set=london-aligned&view=scatter", at=london_app)
    expect(page.locator("canvas[data-points]")).to_have_attribute("data-points", "204")
    expect(page.locator(".ef-map-key")).to_contain_text("smiling")


def test_a_dim_warm_photo_keeps_its_tone_and_can_smile(visit, london, london_app):
    page, model = visit("/your-face", at=london_app), cached_model(london)
    expect_link(page, "set=orl-varied")  # whatever has been downloaded
    select(page, "Data set", "London, aligned")
    expect(slider(page)).to_have_attribute("aria-valuetext", "200 of 1223")
    photo = to_pixels(data.astronaut() * np.array([0.6, 0.5, 0.35]))
    face = cut(photo, find_faces(photo)[0], frame_of(london))
    upload(page, "me.png", saved(Image.fromarray(photo), "PNG"))
    expect_own_photo(page)
    assert np.abs(colours(picture(page, "Original")) - face.own).mean() < 2
    face = cut_as_shown(colours(picture(page, "Original")), frame_of(london))
    slider(page).press("End")
    expect_k(page, 1223)

    def shows(canvas, weights):
        exact = face.undone(model.reconstruct(weights)).clip(0, 255)
        return np.abs(colours(canvas) - exact).max() <= 1.5  # half a level is the crop's

    weights = model.project(face.matched)
    assert shows(picture(page), weights)
    page.get_by_role("button", name="Go further").click()
    page.get_by_role("menuitem", name="Mix").click()
    settled(page).get_by_role("slider", name="Smile").fill("1")
    wait_until(
        page, lambda: shows(picture(page, "The mixed face"), weights + smile(london).weights)
    )


def test_a_colour_by_theme_has_a_fallback_for_safari_16():
    """In `internals.css`, Streamlit's own colour is the fallback."""
    for name, sheet in CODE.items():
        if b"light-dark(" in sheet and not name.endswith("internals.css"):
            assert b"@supports not (color: light-dark(" in sheet, name
