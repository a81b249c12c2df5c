"""These helpers act and look as a visitor does, for the browser tests."""

import base64
import io
import math
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.waiting import eventually

READ_GREY = """canvas => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const grey = Array.from({ length: data.length / 4 }, (_, p) => String.fromCharCode(data[4 * p]));
  return [canvas.height, btoa(grey.join(""))];
}"""
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
PATIENCE = 20_000  # ms, for anything that is expected
LOOK_EVERY = 40  # ms. Looking in every frame would keep the browser drawing frames.
SETTLED = """() =>
  document.querySelector("[data-test-script-state=notRunning] .st-key-room, main[data-ready]")"""
DRAWN = """() => !document.querySelector(`
  :is([class*=st-key-parts-], [class*=st-key-unseen-]):not(:has(.ef, [role=alert])),
  .ef[aria-busy], [data-testid=stSkeleton]`)"""


def slider(page):
    return page.get_by_role("slider", name=re.compile(r"\bk\b"))


def picture(page, name="Reconstruction"):
    return page.locator(f"canvas[aria-label='{name}']")


# These two wait often and long. `expect` would describe the whole page at each look that fails.
def expect_k(page, k):
    picture(page).and_(page.locator(f"[data-k='{k}']")).wait_for(state="attached", timeout=PATIENCE)
    expect(picture(page)).to_have_count(1)


def expect_link(page, *pairs):
    for pair in pairs:
        page.wait_for_url(re.compile(rf"[?&]{pair}(&|$)"), wait_until="commit", timeout=PATIENCE)


def pixels(canvas):
    return as_array(*canvas.evaluate(READ_GREY))


def colours(canvas):
    address = canvas.evaluate("canvas => canvas.toDataURL()")
    image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    return np.asarray(image.convert("RGB"), int)


def as_array(height, text):
    return np.frombuffer(base64.b64decode(text), np.uint8).reshape(height, -1).astype(float)


def select(page, label, option):
    box = page.get_by_role("combobox", name=label)
    if box.evaluate("box => box.tagName") == "SELECT":
        box.select_option(label=option)
        return
    box.scroll_into_view_if_needed()
    # The scroll event comes a frame later, and would close the list.
    page.evaluate(NEXT_FRAME)
    box.click()
    page.get_by_role("option", name=option, exact=True).click()


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_no_sideways_scroll(page):
    main = page.locator("[data-testid=stMain], html:has(#site)")
    wait_until(page, lambda: main.evaluate("main => main.scrollWidth === main.clientWidth"))


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]:not(.ef-morph *)").first.set_input_files(file)


def wait_until(page, condition):
    # Playwright delivers events only while it is the one that waits.
    assert eventually(condition, sleep=lambda seconds: page.wait_for_timeout(1000 * seconds))


def drag(page, locator, right, down, release=True):
    x, y = centre(locator)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=4)
    if release:
        page.mouse.up()


def drag_by_finger(page, locator, right, down):
    x, y = centre(locator)
    screen = page.context.new_cdp_session(page)
    for step in range(5):
        finger = {"x": x + right * step / 4, "y": y + down * step / 4}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def press(place, name):
    place.get_by_role("button", name=name, exact=True).first.click()


def go_back(page):
    """Press Back, and wait for the reload by which the page restores its view."""
    with page.expect_event("load"):
        page.go_back()


def numbers(locator):
    """Return all the numbers in an element's text."""
    expect(locator).to_contain_text(re.compile(r"\d"))
    text = locator.inner_text().replace("−", "-").replace(",", "")
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", text)]


def settled(page):
    """Wait until the page has run to its end."""
    page.wait_for_function(SETTLED, polling=LOOK_EVERY, timeout=90_000)
    assert not page.evaluate("document.body.textContent.includes('Something went wrong')")
    return page


def drawn(page):
    """The server has finished before the browser has fetched and run our scripts."""
    settled(page).wait_for_function(DRAWN, polling=LOOK_EVERY, timeout=60_000)
    assert not page.evaluate("document.body.textContent.includes('could not be loaded')")
    return page


def saved_card(page):
    page.get_by_text("Save or share").click()
    with page.expect_download() as download:
        press(page, "Square card")
    return Image.open(download.value.path())


def expect_own_photo(page):
    """Wait until Your face shows a visitor's photo."""
    expect(page.get_by_text("The sample is")).to_have_count(0)
    expect(page.get_by_role("button", name="Caricature")).to_be_attached()
    expect(page.locator(".ef-pictures")).to_have_attribute("aria-busy", "false")


def watch_sending(page):
    """Return a list that collects the sizes of request bodies, and of later sockets' messages."""
    sizes = []

    def note_request(request):
        if request.method != "GET":
            sizes.append(len(request.post_data_buffer or b"") or math.inf)  # a file is not shown

    page.on("request", note_request)
    page.on("websocket", lambda it: it.on("framesent", lambda frame: sizes.append(len(frame))))
    return sizes
