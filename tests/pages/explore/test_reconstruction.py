import numpy as np
import pytest
from playwright.sync_api import expect

from pca_core.images.resize import shrink
from tests.pages.actions import (
    READ_GREY,
    as_array,
    expect_k,
    expect_link,
    picture,
    pixels,
    select,
    slider,
)

AT_EVERY_K = f"""(slider, [canvas, rank]) => Array.from({{ length: rank + 1 }}, () => {{
  const shown = ({READ_GREY})(canvas);
  slider.dispatchEvent(new KeyboardEvent("keydown", {{ key: "ArrowLeft" }}));
  return shown;
}})"""


@pytest.mark.app_and_site
def test_the_first_screen_holds_the_whole_example(visit):
    page = visit()
    expect_k(page, 10)
    expect_link(page, "set=orl", "face=0", "k=10")
    expect(page.locator(".ef-kept")).to_have_text("60.0 %")
    for part in ("picker", "pictures", "readouts", "slider", "sum"):
        expect(page.locator(f".ef-{part}")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("tab")).to_have_count(4)
    expect(page.get_by_text("AT&T Laboratories Cambridge")).to_be_attached()


@pytest.mark.on_site
def test_pictures_and_numbers_change_while_the_slider_is_held(visit, orl, orl_model):
    page = visit()
    expect_k(page, 10)
    box = slider(page).bounding_box()
    page.mouse.move(box["x"] + 0.15 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    seen = []
    for share in (0.05, 0.2, 0.35):
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=4)
        k = int(picture(page).get_attribute("data-k"))
        rebuilt = orl_model.reconstruct(orl_model.project(orl.images[0], k))
        assert np.abs(pixels(picture(page)) - rebuilt.clip(0, 255)).max() <= 1
        error = np.sqrt(np.mean((orl.images[0] - rebuilt) ** 2))
        expect(page.locator(".ef-error")).to_have_text(f"{error:.1f}")
        expect(page.locator(".ef-kept")).to_have_text(f"{100 * orl_model.kept[k]:.1f} %")
        seen.append(k)
    assert seen[0] < 5 < seen[1] < seen[2] < 30


@pytest.mark.parametrize("name", ["orl", "yale"])
def test_the_picture_is_within_one_grey_level_of_the_core_at_every_k(visit, name, request):
    image = request.getfixturevalue(name).images[57]
    model = request.getfixturevalue(f"{name}_model")
    page = visit(f"/?set={name}&face=57&k={model.rank}")
    expect_k(page, model.rank)
    weights = model.project(image)
    canvases = slider(page).evaluate(AT_EVERY_K, [picture(page).element_handle(), model.rank])
    exact = shrink(model.reconstruct(weights), as_array(*canvases[0]).shape)
    for k, canvas in zip(range(model.rank, -1, -1), canvases, strict=True):
        assert np.abs(as_array(*canvas) - exact.clip(0, 255)).max() <= 1, k
        exact -= weights[k - 1] * shrink(model.eigenfaces[k - 1], exact.shape)


@pytest.mark.on_site
def test_keys_play_and_variance(visit):
    page = visit("/?k=200")
    expect_k(page, 200)
    for key, k in [("ArrowRight", 201), ("PageDown", 191), ("End", 399), ("Home", 0)]:
        slider(page).press(key)
        expect_k(page, k)

    page.get_by_role("button", name="Play").click()
    expect(picture(page)).not_to_have_attribute("data-k", "0")
    page.get_by_role("button", name="Pause").click()

    page.locator("summary", has_text="More").click()
    page.get_by_label("Variance to keep").fill("95 %")
    page.keyboard.press("Enter")
    expect_k(page, 190)
    page.get_by_role("button", name="Reset").click()
    expect_k(page, 10)


@pytest.mark.on_site
def test_choosing_a_face_from_thumbnails(visit, orl):
    page = visit()
    page.locator("summary", has_text="Person 1").click()
    page.get_by_title("Person 12", exact=True).click()
    page.get_by_role("button", name="Person 12, photo 4").click()
    expect_link(page, "face=113")
    expect(page.locator(".ef-pictures")).to_contain_text("Person 12, photo 4")
    assert np.array_equal(pixels(picture(page, "Original")), orl.images[113])
    expect(page.locator(".ef-rungs canvas[aria-label*='at k =']")).to_have_count(18)
    assert (
        np.abs(pixels(picture(page, "Person 12, photo 4 at k = 399")) - orl.images[113]).max() < 2
    )


def test_changing_the_set_keeps_what_still_fits(visit, yale):
    page = visit("/?face=20&k=300")
    expect_k(page, 300)
    select(page, "Data set", "Yale faces")
    expect_k(page, 155)
    expect_link(page, "set=yale", "face=20", "k=155")
    shown = pixels(picture(page, "Original"))
    assert np.abs(shown - shrink(yale.images[20], shown.shape)).max() <= 0.501
    select(page, "Data set", "ORL, simulated lights")
    expect(page.get_by_text("The lighting is simulated.")).to_be_attached()


@pytest.mark.on_site
def test_eigenfaces_that_fail_to_arrive_are_fetched_again(visit):
    page = visit("/?set=orl-relit")
    page.route("**/basis-1.bin", lambda route: route.abort())
    page.goto(page.url.split("?")[0] + "?k=50")
    expect(page.locator(".ef-pictures")).to_contain_text("loading eigenface 11 of 50")
    page.unroute("**/basis-1.bin")
    expect_k(page, 50)


@pytest.mark.app_and_site
def test_arrow_keys_move_k_without_finding_the_slider_but_leave_a_field_alone(visit):
    page = visit("/?k=10")
    expect_k(page, 10)
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect_k(page, 11)
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Variance to keep").press("ArrowRight")
    slider(page).press("ArrowRight")
    expect_k(page, 12)
