"""Test Save figure, and the way from a phone's first screen to a picture for friends."""

import io
import re
from contextlib import suppress
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import Error, expect
from scipy.ndimage import gaussian_filter

from pca_core.datasets import ORL_CREDIT
from tests.pages.actions import (
    colours,
    expect_k,
    expect_own_photo,
    picture,
    pixels,
    press,
    saved_card,
    slider,
    upload,
)
from tests.pictures import no_face, portrait, saved, turned_phone_photo

SMALL_PHONE = {"width": 390, "height": 760}
SVG = "{http://www.w3.org/2000/svg}"
SHARE_SHEET = """() => Object.assign(navigator, {
  canShare: () => true,
  share: async ({ files: [{ name, size }] }) => { window.shared = [name, size]; },
})"""
# As Brave does, against fingerprinting.
NOISY_CANVAS = """() => {
  const read = CanvasRenderingContext2D.prototype.getImageData;
  CanvasRenderingContext2D.prototype.getImageData = function (...box) {
    const image = read.apply(this, box);
    image.data[0] ^= 1;
    return image;
  };
}"""
# As Safari before 18 may.
NO_NESTED_PICTURES = """() => {
  const write = XMLSerializer.prototype.serializeToString;
  XMLSerializer.prototype.serializeToString = function (drawing) {
    return write.call(this, drawing).replaceAll(/<image [^>]*>/g, "");
  };
}"""
# Every fourth column is white. Gives the darkest and the brightest level of a small copy.
SHRUNK_STRIPES = """async () => {
  Object.defineProperty(CanvasRenderingContext2D.prototype, "imageSmoothingQuality", { set() {} });
  const code = document.querySelector("script[src$='site.js']").src;
  const { drawn, pixelsOf } = await import(new URL("../../browser/js/photo/photo.js", code));
  const stripes = Object.assign(document.createElement("canvas"), { width: 1024, height: 1024 });
  const context = stripes.getContext("2d");
  for (let x = 0; x < 1024; x++) {
    context.fillStyle = x % 4 ? "#000" : "#fff";
    context.fillRect(x, 0, 1, 1024);
  }
  const reds = pixelsOf(drawn(stripes, 50, 50)).data.filter((_, i) => i % 4 === 0);
  return [Math.min(...reds), Math.max(...reds)];
}"""
NOTE_TEXTS = """() => {
  const write = CanvasRenderingContext2D.prototype.fillText;
  window.texts = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    texts.push(text);
    write.call(this, text, ...place);
  };
}"""


def figure_file(page, figure):
    with page.expect_download() as download:
        press(page.locator(figure).first, "Save figure")
    return download.value.suggested_filename, download.value.path().read_bytes()


@pytest.mark.on_site
def test_pictures_are_saved_as_shown_in_a_wide_png(visit, orl, orl_model):
    page = visit("/?k=30")
    expect_k(page, 30)
    name, content = figure_file(page, ".ef-pictures")
    assert name == "eigenfaces-person-1-photo-1-rebuilt-with-k-30.png"
    figure = np.asarray(Image.open(io.BytesIO(content)).convert("L"))
    assert figure.shape[1] == 1920
    rows = np.flatnonzero((figure[:, 900:1020] < 250).all(axis=1))
    columns = 640 + np.flatnonzero((figure[rows, 640:1280] < 250).all(axis=0))
    middle = Image.fromarray(figure[np.ix_(rows, columns)]).resize((92, 112), Image.Resampling.BOX)
    expected = orl_model.reconstruct(orl_model.project(orl.images[0], 30))
    assert np.abs(np.asarray(middle) - expected).mean() < 3


@pytest.mark.app_and_site
def test_a_chart_is_saved_as_svg_with_credit_and_type_for_a_slide(visit):
    name, content = figure_file(
        visit("/learn?chapter=rank"), ".st-key-step-best-rank .js-plotly-plot"
    )
    drawing = ElementTree.fromstring(content)
    texts = {"".join(text.itertext()): text for text in drawing.iter(f"{SVG}text")}
    assert name.endswith(".svg") and not list(drawing.iter(f"{SVG}image"))
    assert {"E(k)", "k, the number of eigenfaces", ORL_CREDIT} <= set(texts)
    scale = 1920 / float(drawing.get("viewBox").split()[2])
    assert min(scale * float(t.get("font-size").removesuffix("px")) for t in texts.values()) > 24
    assert max(len(path.get("d", "")) for path in drawing.iter(f"{SVG}path")) > 200


@pytest.mark.app_and_site
def test_a_double_click_in_a_narrow_window_saves_no_toolbar_and_leaves_the_chart_alone(visit):
    page = visit("/recognise?task=bench", viewport={"width": 1000, "height": 720})
    page.evaluate(NOISY_CANVAS)
    chart = page.locator(".js-plotly-plot").first
    width = chart.bounding_box()["width"]
    page.add_style_tag(content=".modebar-container * { opacity: 1 !important }")
    with page.expect_download() as download:
        chart.get_by_role("button", name="Save figure").dblclick(delay=60)
    assert download.value.suggested_filename.endswith(".svg")
    assert b'class="icon"' not in download.value.path().read_bytes()
    page.wait_for_timeout(700)  # for a second saving, if the second click began one
    assert chart.bounding_box()["width"] == width


@pytest.mark.on_site
def test_a_png_has_its_faces_in_a_browser_that_draws_no_picture_within_an_svg(visit):
    page = visit("/?k=30")
    expect_k(page, 30)
    page.evaluate(NO_NESTED_PICTURES)
    figure = Image.open(io.BytesIO(figure_file(page, ".ef-pictures")[1])).convert("L")
    assert np.mean(np.asarray(figure) < 200) > 0.2


@pytest.mark.on_site
def test_a_photo_is_shrunk_without_aliasing_where_smoothing_has_no_quality(visit):
    assert visit("/learn?chapter=glossary").evaluate(SHRUNK_STRIPES) == pytest.approx(
        [64, 64], abs=3
    )


@pytest.mark.on_site
def test_a_card_that_is_saved_while_eigenfaces_load_gives_the_k_of_its_picture(visit):
    page = visit("/learn?chapter=glossary")
    page.route(re.compile(r"/basis-([4-9]|\d\d)\.bin"), lambda route: route.abort())
    page.evaluate(NOTE_TEXTS)
    page.get_by_role("link", name="Your face").click()
    page.wait_for_event("requestfailed")
    saved_card(page)
    k = picture(page).get_attribute("data-k")
    assert f"3\u00a0×\u00a0{k}\u00a0numbers" in " ".join(page.evaluate("texts"))


@pytest.mark.app_and_site
@pytest.mark.parametrize("path", ["your-face", "recognise"])
def test_a_page_that_is_waiting_says_so(visit, path):
    page, held = visit("/learn?chapter=glossary"), []
    page.route(re.compile(r"/(steps-0\.json|payloads/)"), lambda route: held.append(route))
    page.goto(page.url.partition("learn")[0] + path)
    expect(note := page.get_by_role("status").filter(has_text="Loading…")).to_be_visible()
    page.unroute_all()
    for route in held:
        with suppress(Error):  # it may have been let through already
            route.continue_()
    expect(note).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "uses_set"),
    [("/learn?chapter=rank", True), ("/learn?chapter=line", False)],
)
def test_only_a_page_that_shows_a_set_has_a_picker(visit, path, uses_set):
    page = visit(path)
    expect(page.get_by_role("combobox", name="Data set")).to_be_visible(visible=uses_set)


def choose(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    assert chooser.value.element.evaluate("input => input.isConnected")
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": content})


def with_own_face(visit):
    page = visit("/", viewport=SMALL_PHONE, touch=True)
    start = page.get_by_role("link", name="Try your own face")
    expect(start).to_be_in_viewport(ratio=1)
    start.click()
    expect_k(page, 400)
    expect(page.get_by_role("button", name="Upload").last).to_be_in_viewport(ratio=1)
    upload(page, "me.jpg", turned_phone_photo())
    expect_own_photo(page)
    expect(picture(page, "Residual")).to_be_hidden()
    expect_k(page, 400)
    return page


@pytest.mark.app_and_site
def test_four_presses_and_no_scrolling_give_a_card_and_one_more_a_caricature(visit):
    page = with_own_face(visit)
    portraits = [picture(page, f"{name} portrait") for name in ("Original", "Rebuilt")]
    for part in (*portraits, slider(page), page.get_by_text("Save or share")):
        expect(part).to_be_in_viewport(ratio=1)
    card, shown = saved_card(page).convert("RGB"), colours(portraits[1])
    right = card.resize(shown.shape[1::-1], box=(552, 98, 1032, 698))
    assert np.abs(np.asarray(right) - shown).mean() < 3

    press(page, "Photo and details")
    expect(picture(page, "Photo")).to_be_visible()
    press(page, "Caricature")
    expect(page.get_by_text("Exaggerate × 2.00")).to_be_visible()
    expect(page.get_by_role("button", name="Your photo")).to_have_attribute("aria-pressed", "true")


@pytest.mark.on_site
def test_a_friends_photo_is_morphed_to_in_its_own_tone_and_is_not_sent(visit):
    page, methods = with_own_face(visit), set()
    page.on("request", lambda request: methods.add(request.method))
    darker = saved(ImageOps.mirror(portrait()).point(lambda level: level // 2), "PNG")
    choose(page, "Morph with a friend", "a.png", darker)
    expect(page.get_by_text("Morph 50 %")).to_be_visible(timeout=60_000)
    page.get_by_role("slider", name="Morph").fill("1")
    friend, mixed = (pixels(picture(page, name)) for name in ("Your friend", "The mixed face"))
    assert np.abs(mixed - friend).mean() < 5
    assert methods == {"GET"} and "morph" not in page.url

    expect(page.get_by_role("button", name="The photo to morph to")).to_be_disabled()

    choose(page, "A friend", "*b*.png", saved(no_face(), "PNG"))
    expect(page.get_by_text("*b*.png: No face was found")).to_be_visible(timeout=60_000)
    expect(picture(page, "Your friend")).to_be_visible()


@pytest.mark.on_site
def test_the_loop_moves_and_goes_to_the_share_sheet_where_there_is_one(visit):
    page = visit("/your-face")
    expect_k(page, 400)
    page.get_by_text("Save or share").click()
    with page.expect_download() as download:
        press(page, "Short loop")
    with av.open(str(download.value.path())) as film:
        first, *_, last = (frame.to_ndarray(format="gray") for frame in film.decode(video=0))
    # The first frame is packed more coarsely than the last, which blurring takes out.
    change = np.abs(gaussian_filter(last.astype(float) - first, 3))[200:700]
    assert (
        last.shape == (1080, 1080)
        and change[:, :520].mean() < 2 < 6 < change[60:300, 700:890].mean()
    )

    page.evaluate(SHARE_SHEET)
    page.get_by_text("Save or share").click()
    press(page, "Square card")
    name, size = page.wait_for_function("window.shared").json_value()
    assert name == "eigenfaces-my-face.png" and size > 10_000


@pytest.mark.app_and_site
def test_no_button_of_a_chart_leads_off_the_device(visit):
    buttons = visit("/learn?chapter=rank").locator(".modebar-btn")
    expect(buttons.first).to_be_attached()
    labels = {button.get_attribute("data-title") for button in buttons.all()}
    assert labels <= {"Zoom", "Pan", "Zoom in", "Zoom out", "Autoscale", "Reset axes", "Fullscreen"}
