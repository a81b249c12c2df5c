import io
import re

import numpy as np
import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect
from skimage import data
from skimage.feature import match_template

from pca_core.faces.finder import find_faces
from pca_core.images.placement import Placement
from scripts.driving import PROJECTOR, launch
from studies import clips
from tests.pages.actions import (
    colours,
    drawn,
    expect_k,
    expect_link,
    expect_no_sideways_scroll,
    expect_own_photo,
    picture,
    pixels,
    press,
    slider,
    wait_until,
)

FACE = Placement(250, 230, 170, 8)
SPY = """{
  const ask = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
  window.tracks = [];
  if (ask) navigator.mediaDevices.getUserMedia = async (wanted) => {
    if (window.failure) throw new DOMException("", window.failure);
    const stream = await ask(wanted);
    tracks.push(...stream.getTracks());
    return stream;
  };
}"""
HIDE = """Object.defineProperty(document, "hidden", { value: true, configurable: true });
document.dispatchEvent(new Event("visibilitychange"));
delete document.hidden;"""
EMPTY_ROOM = """navigator.mediaDevices.getUserMedia = async () => {
  const canvas = document.createElement("canvas");
  setInterval(() => canvas.getContext("2d").fillRect(0, 0, 300, 150), 30);
  return canvas.captureStream();
}"""
pytestmark = pytest.mark.xdist_group("mirror")


@pytest.fixture(scope="module")
def webcam(playwright, tmp_path_factory):
    frames = clips.filmed(data.astronaut(), find_faces(data.astronaut())[0], [FACE] * 7)
    flags = clips.fake_camera(tmp_path_factory.mktemp("camera") / "clip.y4m", frames)
    with launch(playwright, *flags) as browser:
        yield browser


@pytest.fixture
def page(webcam):
    with webcam.new_page(viewport=PROJECTOR) as page:
        page.add_init_script(SPY)
        page.add_init_script(path=clips.FRAME_READER)
        yield page


def cameras_on(page):
    return page.evaluate("tracks.filter((track) => track.readyState === 'live').length")


def switch(page):
    drawn(page).get_by_text("Mirror", exact=True).click()


def test_it_follows_sends_nothing_and_freezes(page, server):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(f"{server.url}/your-face")
    assert cameras_on(drawn(page)) == 0
    page.evaluate("follow()")
    switch(page)
    wait_until(page, lambda: page.evaluate("followed.at(-1)?.[2]"))
    expect_k(drawn(page), 400)
    for part in (
        page.locator("video"),
        picture(page, "Rebuilt portrait"),
        page.get_by_text("Freeze this"),
    ):
        expect(part).to_be_in_viewport(ratio=1)

    sent.clear()
    requests = []
    page.on("request", lambda request: requests.append(request))
    slider(page).press("PageUp")
    expect_link(page, "k=410")
    page.evaluate("followed.length = 0")
    wait_until(page, lambda: page.evaluate("followed.length > 30"))
    assert sum(map(len, sent)) < 100 and "mirror" not in page.url
    assert all(re.search(r"/(basis|thumbnails)-\d+\.\w+$", r.url) for r in requests)
    assert np.allclose(page.evaluate("followed.at(-1)[2]"), (250, 230, 170, 8), atol=8)

    shown = colours(picture(page, "Rebuilt portrait"))
    camera = clips.filmed(data.astronaut(), find_faces(data.astronaut())[0], [FACE])
    difference = np.abs(shown - next(iter(camera))).mean(axis=2)
    assert difference[190:270, 210:290].mean() > difference[:, 380:].mean() + 1

    live = pixels(picture(page, "Original"))
    press(page, "Freeze this frame")
    expect_own_photo(page)
    expect(page.locator("video")).to_have_count(0)
    assert cameras_on(page) == 0 and max(map(len, sent)) < 2000
    expect(page.get_by_role("button", name="Adjust")).to_be_visible()
    assert np.abs(pixels(picture(page, "Original")) - live).mean() < 3


def test_the_camera_stops_out_of_view_and_each_failure_has_its_remedy(page, server):
    page.set_viewport_size({"width": 390, "height": 760})
    page.goto(f"{server.url}/your-face?detail=weights")
    switch(page)
    wait_until(page, lambda: cameras_on(page) == 1)
    for part in (picture(page, "Rebuilt portrait"), slider(page), page.get_by_text("Freeze this")):
        expect(part).to_be_in_viewport(ratio=1)
    expect_no_sideways_scroll(page)
    page.evaluate(HIDE)
    expect(trouble := page.locator(".ef-trouble")).to_contain_text("out of view")
    assert cameras_on(page) == 0
    for failure, remedy in [
        ("NotAllowed", "Allow it"),
        ("NotFound", "Connect"),
        ("NotReadable", "Close"),
    ]:
        page.evaluate(f"window.failure = '{failure}Error'")
        press(page, "Start the camera")
        expect(trouble).to_contain_text(remedy)
    page.evaluate("window.failure = null")
    press(page, "Start the camera")
    expect(trouble).to_be_hidden()

    page.set_viewport_size(PROJECTOR)
    page.get_by_role("link", name="Learn").click()
    wait_until(page, lambda: cameras_on(page) == 0)
    drawn(page).get_by_role("link", name="Your face").click()
    expect(page.get_by_role("button", name="Adjust")).to_be_visible()
    assert cameras_on(page) == 0


def test_mix_takes_a_snapshot_on_request(page, server):
    page.goto(f"{server.url}/mix")
    switch(page)
    press(page, "Freeze this frame")
    expect(page.get_by_role("button", name="Forget my photo")).to_be_enabled()
    expect(page.locator("video")).to_have_count(0)


def test_recognise_enrols_from_the_mirror_and_asks_for_more(page, server):
    page.goto(f"{server.url}/recognise")
    drawn(page).locator(".ef-enrol").get_by_text("Mirror").click()
    expect(page.get_by_text("Change a little")).to_be_visible()
    press(page, "Take this frame")
    expect(page.get_by_role("img", name="The crop that would be sent")).to_be_visible()
    press(page, "Enrol: send this crop")
    expect(page.locator(".enrolled img")).to_have_count(1)
    expect(page.get_by_text("know you better from 3 photos")).to_be_visible()
    assert cameras_on(drawn(page)) == 1
    page.locator(".ef-photo-picker").get_by_text("Mirror").click()
    expect(page.get_by_text("Look at the camera.", exact=True)).to_be_visible()
    press(page, "Freeze this frame")
    press(page, "Send the crop as the probe")
    expect(page.locator(".ef-own-answer")).to_have_text("Known: You")
    expect_link(page, "steps=3")
    press(page, "Forget these photos")
    wait_until(page, lambda: cameras_on(page) == 0)


def test_a_frame_without_a_face_cannot_be_enrolled(page, server):
    page.add_init_script(EMPTY_ROOM)
    page.goto(f"{server.url}/recognise")
    drawn(page).locator(".ef-enrol").get_by_text("Mirror").click()
    expect(page.get_by_text("No face yet")).to_be_visible()
    expect(page.get_by_role("button", name="Take this frame")).to_be_disabled()


def test_freezing_an_empty_room_says_that_no_face_was_found(page, server):
    page.add_init_script(EMPTY_ROOM)
    page.goto(f"{server.url}/your-face")
    switch(page)
    press(page, "Freeze this frame")
    expect(page.get_by_text("No face was found")).to_be_visible()


def test_a_figure_from_the_mirror_is_saved_the_way_round_that_it_is_shown(page, server):
    page.goto(f"{server.url}/your-face?frame=crop")
    switch(page)
    expect(page.get_by_text("Cover an eye")).to_be_visible()
    page.evaluate(HIDE)  # which stops the camera, and keeps its last frame
    figure = page.locator(".ef-pictures")
    figure.evaluate("it => (it.style.maxWidth = '800px')")
    shown = Image.open(io.BytesIO(picture(page, "Original").screenshot())).convert("L")
    with page.expect_download() as download:
        press(figure, "Save figure")
    file = np.asarray(Image.open(download.value.path()).convert("L").reduce(2))[:, :330]

    def best_match(image):
        """Find the best match at any scale at which the picture may have been saved."""
        sizes = ([round(scale * side) for side in image.size] for scale in np.arange(1, 1.4, 0.02))
        return max(match_template(file, np.asarray(image.resize(size))).max() for size in sizes)

    shown = ImageOps.crop(shown, 12)
    assert best_match(shown) > 0.98 > best_match(ImageOps.mirror(shown))
