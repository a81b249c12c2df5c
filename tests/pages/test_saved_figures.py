"""Every figure of every page has room for its button, and is saved as the light screen shows it."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from pages.beyond.page import TOPICS
from pca_core.lesson.chapters import CHAPTERS, UNNUMBERED
from scripts.driving import PHONE
from tests.pages.actions import drawn, press, wait_until

SOME_PAGES = ["/?view=gallery", "/?view=error", "/beyond?topic=repair", "/recognise?why=1"]
OTHER_PAGES = [
    *("/", "/?view=scatter", "/your-face", "/mix", "/track"),
    *("/recognise", "/recognise?task=bench"),
    *(f"/learn?chapter={name}" for name in CHAPTERS if name not in UNNUMBERED),
    *(f"/beyond?topic={name}" for name in TOPICS if name != "repair"),
]
COVERED = """() => [...document.querySelectorAll(".ef-save")].flatMap((button) => {
  const own = button.getBoundingClientRect();
  const meets = (box) => Math.min(box.right, own.right) - Math.max(box.left, own.left) > 2
    && Math.min(box.bottom, own.bottom) - Math.max(box.top, own.top) > 2;
  const things = "button, input, select, label, canvas.ef-picture, img, text, small, p, h3, b";
  return [...button.parentElement.querySelectorAll(things)]
    .filter((it) => it !== button && it.checkVisibility() && meets(it.getBoundingClientRect()))
    .map((it) => it.outerHTML.slice(0, 100));
})"""
WITHOUT_BUTTON = """() => [...document.querySelectorAll(
    ".js-plotly-plot, .ef-plane, .figures, .ef-picture:not(.ef-choice *, [data-no-figure] *)")]
  .filter((it) => !it.closest(".ef-savable")?.querySelector(":scope > .ef-save")).length"""
# Notes where the figure's corner comes to lie in the drawing, and how wide that is.
NOTE_THE_PLACE = """(figure) => {
  XMLSerializer.prototype.write ??= XMLSerializer.prototype.serializeToString;
  XMLSerializer.prototype.serializeToString = function (drawing) {
    const { e, f } = drawing.querySelector(":scope > g").transform.baseVal[0].matrix;
    const { x, y } = window.corner;
    window.place = [x + e, y + f, drawing.viewBox.baseVal.width];
    return this.write(drawing);
  };
  const measure = figure.getBoundingClientRect.bind(figure);
  figure.getBoundingClientRect = () => (window.corner = measure());
}"""
SVG_AS_PNG = """async (text) => {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 960 });
  canvas.height = (960 * image.height) / image.width;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL().split(",")[1];
}"""
# So wide that a figure is saved as it is laid out, and so high that nothing covers it.
WINDOW = {"width": 920, "height": 1400}
CHART_AS_SAVED = """[class*=st-key-]:has(.js-plotly-plot):not(:has([class*=st-key-])) {
  min-width: 880px; max-width: 880px; position: relative; z-index: 9; background: Canvas }
  .columns:has(> :first-child .js-plotly-plot):has(> * + * .js-plotly-plot) { display: block }"""
CONTROLS_HIDDEN = """input, select, label, details, h3 + .ef-hint, .ef-track, .ef-save, .ef-sharing,
  .ef-button:not(.ef-heading) { opacity: 0 !important }"""


def figures_of(page):
    wait_until(drawn(page), lambda: page.evaluate(WITHOUT_BUTTON) == 0)
    return page.locator(".ef-savable:has(> .ef-save:visible)").all()


def saved(page, figure):
    """Return the file at the screen's scale, moved so that the figure's corner is its own."""
    figure.evaluate(NOTE_THE_PLACE)
    with page.expect_download() as download:
        figure.locator("> .ef-save").click()
    content = download.value.path().read_bytes()
    if download.value.suggested_filename.endswith(".svg"):
        content = base64.b64decode(page.evaluate(SVG_AS_PNG, content.decode()))
    file = Image.open(io.BytesIO(content)).convert("L")
    assert file.getpixel((2, 2)) == 255
    left, top, width = page.evaluate("place")
    file = file.resize((round(width), round(width * file.height / file.width)))
    shift = (1, 0, left, 0, 1, top)
    return file.transform(tuple(WINDOW.values()), Image.Transform.AFFINE, shift, fillcolor=255)


def on_screen(figure):
    # The gallery alone is laid out otherwise in its file.
    figure.evaluate("it => it.matches('.ef-gallery') && it.classList.add('ef-saving')")
    return Image.open(io.BytesIO(figure.screenshot(style=CONTROLS_HIDDEN))).convert("L")


def ink(image):
    """Return a picture's ink, blurred because the saved file has another font."""
    return 255 - np.asarray(image.filter(ImageFilter.GaussianBlur(6)), float)


def check_figures(visit, path):
    page = visit(path, viewport=WINDOW, color_scheme="dark", reduced_motion="reduce")
    page.add_style_tag(content=CHART_AS_SAVED)
    press(page, "Present")  # any choice puts new elements on the page
    expect(page.get_by_role("button", name="Stop presenting")).to_be_visible()
    expect(page.get_by_text(re.compile("^Loading")).locator("visible=true")).to_have_count(0)
    files = [saved(page, figure) for figure in figures_of(page)]
    assert files, "The page has no figure to save."
    page.emulate_media(color_scheme="light")
    expect(page.locator(".ef, .ef-html").first).to_have_css("color-scheme", re.compile("light"))
    for number, (figure, file) in enumerate(zip(figures_of(page), files, strict=True)):
        screen = on_screen(figure)
        in_file = ink(file.crop((0, 0, *screen.size)))
        likeness = np.corrcoef(in_file.ravel(), ink(screen).ravel())[0, 1]
        assert likeness > 0.85, f"figure {number} shows something else"
        difference = np.abs(in_file - ink(screen)).sum()
        assert difference / ink(screen).sum() < 0.4, f"figure {number}"

    assert not page.evaluate(COVERED)
    page.set_viewport_size(PHONE)
    wait_until(page, lambda: not page.evaluate(COVERED))


@pytest.mark.app_and_site
@pytest.mark.parametrize("path", SOME_PAGES)
def test_each_kind_of_figure(visit, path):
    check_figures(visit, path)


@pytest.mark.on_site
@pytest.mark.parametrize("path", OTHER_PAGES)
def test_all_other_figures(visit, path):
    check_figures(visit, path)
