import numpy as np
import pytest
from playwright.sync_api import expect

from tests.pages.actions import expect_k, expect_link, picture, pixels, slider


@pytest.mark.on_site
def test_k_and_the_face_carry_over_to_every_view_and_through_a_reload(visit):
    page = visit("/?face=31")
    expect_k(page, 10)
    slider(page).press("ArrowRight")
    page.get_by_role("tab", name="Scatter").click()
    expect(page.locator(".ef-pointer-face")).to_contain_text("Person 4, photo 2")
    expect(slider(page)).to_have_count(0)  # k does nothing to the map
    for view in ("Gallery", "Error"):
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
