"""Test the Error view in a browser."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.decomposition import PCA

from pca_core.lesson.held_out import held_out
from scripts.driving import PHONE
from tests.pages.actions import (
    centre,
    drag_by_finger,
    expect_k,
    expect_link,
    numbers,
    picture,
    pixels,
    select,
    slider,
    wait_until,
)

ERROR = "/?view=error"
# How far, in pixels, the first dot lies from the first curve as it is drawn.
MISS = """() => {
  const dot = document.querySelector(".ef-k-dot").getBoundingClientRect();
  const line = document.querySelector(".ef-k-chart svg path.ef-main");
  const step = line.getTotalLength() / 4000;
  return Math.min(...Array.from({ length: 4000 }, (_, i) => {
    const { x, y } = line.getPointAtLength(i * step).matrixTransform(line.getScreenCTM());
    return Math.hypot(x - dot.x - dot.width / 2, y - dot.y - dot.height / 2);
  }));
}"""


@pytest.mark.app_and_site
def test_it_opens_on_the_training_and_test_errors_of_scikit_learn(visit, orl, orl_model):
    rows, is_test = orl.images.reshape(400, -1).astype(float), held_out(orl).left_out
    pca = PCA(10, svd_solver="full").fit(rows[~is_test])
    squares = (rows - pca.inverse_transform(pca.transform(rows))) ** 2
    errors = [np.sqrt(squares[which].mean()) for which in (~is_test, is_test)]
    page = visit(ERROR)
    assert numbers(page.locator(".ef-flag")) == pytest.approx([10, *errors], abs=0.06)
    rebuilt = orl_model.reconstruct(orl_model.project(orl.images[0], 70)).clip(0, 255)
    stop = picture(page, "The face with k = 70")
    wait_until(page, lambda: np.abs(pixels(stop) - rebuilt).max() <= 1)
    slider(page).press("End")
    expect(page.locator(".ef-flag")).to_contain_text("k = 319, the rank of the training set")


@pytest.mark.on_site
def test_dragging_on_the_chart_sets_k_before_release(visit):
    page = visit(ERROR)
    _, y = centre(page.locator(".ef-k-chart .ef-ground"))
    page.mouse.move(centre(page.locator(".ef-k-rule"))[0], y)
    page.mouse.down()
    page.mouse.move(centre(picture(page, "The face with k = 24"))[0], y, steps=3)
    expect_k(page, 24)
    page.mouse.up()
    expect_link(page, "k=24")


@pytest.mark.on_site
def test_a_finger_sets_k(visit):
    page = visit(ERROR, viewport=PHONE, touch=True)
    drag_by_finger(page, page.locator(".ef-k-chart .ef-ground"), 80, 0)
    wait_until(page, lambda: int(picture(page).get_attribute("data-k")) > 60)


@pytest.mark.app_and_site
def test_the_marker_follows_the_slider_on_every_curve(visit, orl_model):
    page = visit(f"{ERROR}&curve=total")
    flag = page.locator(".ef-flag")
    expect(flag).to_contain_text(f"E(k): {orl_model.errors[10] / 1e9:.2f} × 10⁹")
    slider(page).press("PageUp")
    expect(flag).to_contain_text("k = 20")
    assert page.evaluate(MISS) < 2

    select(page, "Show", "Variance kept")
    expect(flag).to_contain_text(f"Kept: {100 * orl_model.kept[20]:.1f}")
    milestones = ["90 % at k = 111", "95 % at k = 190", "99 % at k = 325"]
    expect(page.locator(".ef-milestone")).to_have_text(milestones)
    select(page, "Show", "Eigenvalues (scree plot)")
    page.get_by_label("Log scale").check()
    expect_link(page, "curve=spectrum", "log=1", "k=20")
    page.reload()
    expect(flag).to_contain_text(f"Eigenvalue: {orl_model.variances[19]:,.0f}")
    expect(page.locator(".ef-k-chart .ef-labels")).to_contain_text("10,000")
    assert page.evaluate(MISS) < 2


@pytest.mark.app_and_site
def test_the_faces_own_curve_follows_the_choice(visit, orl, orl_model):
    page = visit(f"{ERROR}&curve=face")
    page.get_by_role("button", name="Person 1, photo 7").click()
    residual = orl.images[6] - orl_model.reconstruct(orl_model.project(orl.images[6], 10))
    error = np.sqrt(np.mean(residual**2))
    expect(page.locator(".ef-flag")).to_contain_text(f"This face: {error:.3g}")
