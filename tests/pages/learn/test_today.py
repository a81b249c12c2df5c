import numpy as np
import pytest
from playwright.sync_api import expect

from pca_core import measures
from tests.pages.actions import picture, pixels, press, slider, wait_until
from tests.pages.learn.test_page import slot, step, value

pytestmark = pytest.mark.on_site


def test_the_autoencoder_waits_if_motion_is_unwanted_and_ends_on_pcas_error(visit, orl_model):
    page = visit("/learn?chapter=today", reduced_motion="reduce")
    lab = step(page, "autoencoder")
    page.wait_for_load_state("networkidle")
    assert value(lab, "step") == 0 and value(lab, "angle") > 60
    press(lab, "Train")
    expect(slot(lab, "step")).to_have_text("3,000")
    best = measures.typical_error(orl_model, 400)[5]
    assert [value(lab, "error"), value(lab, "best")] == pytest.approx([best, best], abs=0.006)
    assert value(lab, "angle") < 1 and value(lab, "nearest") > 20
    press(lab, "New start")
    press(lab, "Pause")
    assert value(lab, "error") > 1.05 * best


def test_it_starts_by_itself_and_the_other_labs_are_numpys(visit, orl):
    page = visit("/learn?chapter=today&face=7")
    wait_until(page, lambda: value(step(page, "autoencoder"), "step") > 5)
    U, s, Vt = np.linalg.svd(orl.images[7])
    page.get_by_role("slider", name="Layers").fill("12")
    layers = picture(page, "From its layers")
    expect(layers).to_have_attribute("data-k", "12")
    expected = U[:, :12] * s[:12] @ Vt[:12]
    assert np.abs(pixels(layers) - expected.clip(0, 255)).max() <= 0.51
    error = np.sqrt(np.square(expected - orl.images[7]).mean())
    assert value(step(page, "one-picture"), "error") == pytest.approx(error, abs=0.06)

    before = pixels(face := picture(page, "Random face 1"))
    press(page, "Draw again")
    assert np.abs(pixels(face) - before).mean() > 5
    slider(page).press("Home")
    wait_until(page, lambda: np.abs(pixels(face) - orl.images.mean(axis=0)).max() < 1)
