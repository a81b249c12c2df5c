import re

import numpy as np
import pytest
from playwright.sync_api import expect

from pages.learn.labs import points
from pca_core import fit
from pca_core.lesson import faces
from pca_core.lesson.chapters import CHAPTERS
from scripts.driving import PHONE
from tests.pages.actions import (
    drag,
    drag_by_finger,
    expect_link,
    expect_no_sideways_scroll,
    numbers,
    picture,
    pixels,
    press,
    select,
    settled,
    slider,
    wait_until,
)


@pytest.fixture
def chapter(visit):
    return lambda name, **options: visit(f"/learn?chapter={name}", **options)


def step(page, key):
    return page.locator(f".st-key-step-{key}")


def slot(lab, name):
    return lab.locator(f"[data-slot={name}]").first


def value(lab, name):
    return numbers(slot(lab, name))[0]


@pytest.mark.app_and_site
def test_next_leads_through_every_chapter_on_a_phone(chapter):
    expect_every_chapter_to_fit(chapter, "orl")


@pytest.mark.on_site
def test_every_chapter_works_on_digits(chapter):
    expect_every_chapter_to_fit(chapter, "digits")


def expect_every_chapter_to_fit(chapter, name):
    page = chapter(f"point&set={name}", viewport=PHONE)
    for number, slug in enumerate(CHAPTERS):
        if number:
            press(page, "Next")
            expect_link(page, f"chapter={slug}")
        main = settled(page).locator("[data-testid=stMain], main").first
        expect(main.locator(".katex-error")).to_have_count(0)
        expect(main).not_to_contain_text(re.compile(r"@\{|\[\[[a-zA-Z]|NaN|could not be loaded"))
        expect_no_sideways_scroll(page)


@pytest.mark.on_site
def test_pixels_and_their_covariance(chapter, orl):
    page = chapter("point")
    zoom, pair, matrix = (step(page, key) for key in ("zoom", "two-pixels", "covariance"))
    before = value(zoom, "j")
    zoom.get_by_role("button", name="The window").press("ArrowDown")
    assert value(zoom, "j") == before + 92
    assert value(zoom, "level") == orl.images[0].ravel()[int(before) + 91]

    small, near = faces.small(orl), value(pair, "correlation")
    press(pair, "Far apart")
    assert value(pair, "correlation") < 0.5 < 0.8 < near
    press(pair, "Top corners")
    assert value(pair, "covariance") == pytest.approx(small.covariance[0, 15], abs=0.06)
    pair.get_by_label("Divide by n").check()
    assert value(pair, "divisor") == 400

    matrix.locator("svg[role=img]").first.click(position={"x": 3, "y": 3})
    assert (value(matrix, "j"), value(matrix, "variance")) == (1, round(small.covariance[0, 0]))


@pytest.mark.on_site
def test_the_best_line_follows_the_mouse_before_release(chapter):
    page = chapter("line")
    lab, model = step(page, "best-line"), fit(points.LOOSE[:, None])
    before = value(lab, "along")
    drag(page, lab.get_by_role("button", name="The line"), 40, 30, release=False)
    assert value(lab, "along") > before
    assert value(lab, "total") == pytest.approx(model.variances.sum(), abs=0.006)
    page.mouse.up()
    press(lab, "Best line")
    assert [value(lab, "along"), value(lab, "off")] == pytest.approx(model.variances, abs=0.006)
    weights = np.abs(model.project(points.LOOSE[:1]))
    assert np.abs(numbers(slot(step(page, "two-bases"), "w"))) == pytest.approx(weights, abs=0.006)
    slope = np.polyfit(*points.LOOSE.T, 1)[0]
    assert value(step(page, "regression"), "regression") == pytest.approx(slope, abs=0.006)

    handles = lab.get_by_role("button", name=re.compile(r"^Point \d"))
    lab.locator("svg[role=img]").click(position={"x": 20, "y": 20})
    expect(handles).to_have_count(13)
    press(lab, "Remove the ringed point")
    expect(handles).to_have_count(12)


@pytest.mark.on_site
def test_a_finger_slides_the_cloud_off_its_axis(chapter):
    page = chapter("centre", viewport=PHONE, touch=True)
    lab = step(page, "off-centre")
    assert value(lab, "miss") == 0
    drag_by_finger(page, lab.get_by_role("button", name="mean"), 100, -70)
    expect(slot(lab, "miss")).to_have_text(re.compile(r"^[4-8]\d\."))
    lab.get_by_label("Centre first").check()
    assert value(lab, "miss") == 0


@pytest.mark.on_site
def test_the_peak_is_an_eigenvector(chapter):
    page = chapter("eigenvectors")
    for _ in range(27):
        step(page, "stretch").get_by_role("button", name="The vector u").press("ArrowRight")
    expect(step(page, "stretch")).to_contain_text("An eigenvector! Cu = 2.40 u")
    expect(step(page, "peak")).to_contain_text("The peak")
    press(step(page, "new-axes"), "Flip the sign")
    assert numbers(slot(step(page, "new-axes"), "D")) == [2.4, 0, 0, 0.5]


@pytest.mark.on_site
def test_by_hand(chapter):
    page = chapter("by-hand")
    expect(step(page, "hand-weight")).to_contain_text("−2.95")
    page.get_by_label("Divide by n").check()
    expect(step(page, "hand-covariance")).to_contain_text("26/3")
    page.get_by_label("First coordinates").fill("1 2 *x*")
    expect(step(page, "worked")).to_contain_text("“*x*” is not a number")
    press(page, "Ten points")
    page.get_by_label("Divide by n").uncheck()
    expect(page).to_have_url(re.compile(r"new=3\+2$"))
    page.reload()
    expect(step(page, "hand-axes")).to_contain_text(re.compile("1.284.*0.049"))
    press(page, "New problem")
    expect_link(page, r"problem=\d+")
    typed = page.get_by_label("First coordinates").input_value()
    page.reload()
    expect(page.get_by_label("First coordinates")).to_have_value(typed)
    expect(step(page, "hand-axes").locator(".ef-formula")).to_be_hidden()
    press(step(page, "hand-axes"), "Show these steps")
    expect(step(page, "hand-axes").locator(".ef-formula")).to_be_visible()


@pytest.mark.on_site
def test_the_ghost_and_the_projection(chapter, orl, orl_model):
    page = chapter("faces&k=30")
    expect(picture(page)).to_have_attribute("data-k", "30")
    page.get_by_label("Add the mean back").uncheck()
    ghost = orl_model.reconstruct(orl_model.project(orl.images[0], 30)) - orl_model.mean
    assert np.abs(pixels(picture(page)) - ghost.clip(0)).max() <= 1
    lab = step(page, "projection")
    before = value(lab, "first")
    lab.get_by_role("slider").fill("30")
    assert value(lab, "second") == 0 < value(lab, "first") < before


@pytest.mark.app_and_site
def test_the_calculator_and_the_routes(chapter):
    page = chapter("trick")
    expect(page.locator(".ef-sizes b")).to_have_text(["48.37 GB", "218 kB"])
    press(page, "MNIST")
    expect(page.locator(".ef-sizes b")).to_have_text(["4.92 MB", "28.80 GB"])
    captions = step(page, "routes").locator("figcaption")
    before = captions.first.inner_text()
    press(page, "Draw others")
    expect(captions.first).not_to_have_text(before)
    assert captions.all_inner_texts() == 3 * captions.all_inner_texts()[:4]


@pytest.mark.app_and_site
def test_copies_lower_the_rank(chapter, orl_model):
    page = chapter("rank&k=50")
    assert value(step(page, "kept"), "error") == pytest.approx(orl_model.errors[50], rel=1e-6)
    page.get_by_role("slider", name="Copies").press("ArrowRight")
    expect(step(page, "copies")).to_contain_text("11 of them different: rank 10")
    page.get_by_text("Keep the leftovers", exact=True).click()
    expect(page.locator(".st-key-leftovers .scatterlayer .trace")).to_have_count(2)


@pytest.mark.on_site
def test_compression_counts_the_basis(chapter):
    lab = step(chapter("compression&k=49"), "saving")
    slider(lab).press("ArrowRight")
    assert value(lab, "perFace") == round(50 + 51 * 10304 / 400)
    expect(lab.get_by_alt_text("The JPEG")).to_have_js_property("naturalHeight", 112)
    assert numbers(lab.locator("figcaption small").last)[0] == pytest.approx(1364, rel=0.06)


def test_digits_and_mnist(chapter, data_file):
    data_file("train-images-idx3-ubyte.gz")
    page = chapter("digits")
    lab = step(page, "classifier")
    slider(lab).fill("20")
    assert (value(lab, "parameters"), value(lab, "training")) == (210, 94.08)
    select(page, "Digits", "MNIST digits")
    expect(lab).to_contain_text("510 parameters, 84.02 %", timeout=60_000)


@pytest.mark.app_and_site
def test_a_question_explains_and_a_term_is_defined_in_place(chapter):
    page = chapter("rank")
    page.locator("[data-testid=stRadio], fieldset").get_by_text("9", exact=True).click()
    expect(page.get_by_text("centring costs one more")).to_be_visible()
    page.get_by_role("link", name="span").click()
    expect(page.get_by_role("note")).to_contain_text("Everything that can be mixed")
    assert len(page.context.pages) == 1

    # A scroll that is still under way, as after a flick, must not take the definition away.
    top = page.get_by_role("note").bounding_box()["y"]
    page.mouse.wheel(0, -40)
    wait_until(page, lambda: page.get_by_role("note").bounding_box()["y"] != top)
    expect(page.get_by_role("note")).to_be_visible()


@pytest.mark.on_site
def test_explore_links_to_the_chapter_and_keeps_k(visit):
    page = visit("/?view=error&k=33")
    page.get_by_role("link", name="Why it works").click()
    expect(step(page, "kept")).to_contain_text("k = 33")
    expect_link(page, "chapter=rank", "k=33")
