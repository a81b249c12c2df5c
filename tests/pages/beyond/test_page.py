import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pages.beyond.page import TOPICS
from pages.beyond.topics.outliers import OUTLIER, POINTS
from pca_core import fit
from pca_core.beyond.outliers import robust_fit
from pca_core.beyond.subspaces import largest_angle
from scripts.driving import PHONE
from tests.pages.actions import (
    centre,
    expect_link,
    expect_no_sideways_scroll,
    numbers,
    press,
    select,
    settled,
)
from tests.pages.answers import choose, click


def finding(page):
    return page.locator("[class*=st-key-finding-]")


def test_every_topic_opens_on_a_phone_with_another_set(visit):
    page = visit("/beyond?set=digits", viewport=PHONE)
    for name in list(TOPICS)[1:]:
        press(settled(page), "Next")
        expect_link(page, f"topic={name}")
        expect(finding(settled(page))).to_be_visible()
        expect(page.get_by_test_id("stMain")).not_to_contain_text(
            re.compile("NaN|nan|not be loaded")
        )
        expect_no_sideways_scroll(page)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("topic", "before", "control", "option", "after"),
    [
        ("scale", "Switch to millimetres", "Measure height in", "millimetres", "100.0 %"),
        ("curved", "a line does", "Kernel", "Quadratic", "do not separate them"),
        ("ica", "ICA separates them", "Mix", "Two faces", "falls short"),
        ("robust", "nearer to the truth", "Whose", "Person 2", "nearer to the truth"),
        ("whitening", "becomes the identity", "Whiten", "Faces", "times as strong"),
        ("repair", "fills the gap better", "Damage", "Noise", "removes part of it"),
    ],
)
def test_the_sentence_follows_the_result(app_visit, topic, before, control, option, after):
    app = app_visit("beyond", topic=topic)

    def found():
        (box,) = (box for box in app.container if str(box.key).startswith("finding-"))
        return box.markdown[0].value.replace("**", "")

    assert before in found()
    choose(app, control, option)
    assert after in found()
    click(app, "Reset this view")
    assert before in found()


def test_a_choice_and_its_reset_reach_the_screen(visit):
    page = visit("/beyond?topic=repair")
    expect(finding(page)).to_contain_text("fills the gap better")
    select(settled(page), "Damage", "Noise")
    expect(finding(page)).to_contain_text("removes part of it")
    press(settled(page), "Reset this view")
    expect(finding(page)).to_contain_text("fills the gap better")


@pytest.mark.on_site
def test_the_outlier_moves_both_axes_as_the_core_does(visit):
    page = visit("/beyond?topic=outliers")
    page.get_by_role("button", name="The outlier").first.press("ArrowDown")
    points, truth = (
        np.vstack([POINTS, np.add(OUTLIER, [0, -0.5])]),
        fit(POINTS[:, None]).eigenfaces[:1],
    )
    axes = fit(points[:, None]).eigenfaces[:1], robust_fit(points, 1).axes
    shown = [numbers(heading)[0] for heading in page.locator(".ef-sides h3").all()]
    assert shown == pytest.approx([largest_angle(axis, truth) for axis in axes], abs=0.06)
    press(page, "Reset this view")
    plain = largest_angle(fit(np.vstack([POINTS, OUTLIER])[:, None]).eigenfaces[:1], truth)
    expect(page.locator(".ef-sides h3").first).to_contain_text(f"{plain:.1f}°")


@pytest.mark.on_site
def test_pointing_at_a_map_shows_the_face_in_both(visit):
    page = visit("/beyond?topic=tsne")
    page.mouse.move(*centre(page.locator(".ef-plot").last.locator(".ef-glyph").nth(94)))
    expect(page.locator(".ef-pointed")).to_have_text([re.compile("Person 10, photo")] * 2)


def test_sliders_step_through_batches_and_power_iterations(visit):
    page = visit("/beyond?topic=incremental")
    settled(page).get_by_role("slider", name="Batches fed").press("ArrowRight")
    expect(page.get_by_role("heading", name="After 80 images")).to_be_visible()
    select(page, "Topic", "Solvers")
    settled(page).get_by_role("slider", name="Power iterations").press("ArrowRight")
    expect_link(page, "topic=solvers", "powers=3")


def test_whose_faces_opens_on_london_and_uses_the_set_that_the_picker_names(app_visit, london):
    def shown(page):
        return [box.value for box in page.selectbox if box.label in ("Data set", "Groups by")]

    page = app_visit("beyond", topic="whose")
    assert shown(page)[0] == "london-aligned"
    assert any("People chose their own labels" in caption.value for caption in page.caption)
    page.selectbox(key="set-picker").select("orl").run()
    assert shown(page)[0] == "orl"
    assert not any("People chose their own labels" in caption.value for caption in page.caption)
