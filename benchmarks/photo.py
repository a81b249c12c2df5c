"""Measure what is sent of a visitor's photo, and how soon the photo is rebuilt."""

import io
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, WebSocket, sync_playwright
from skimage import data

from benchmarks.report import table
from scripts.driving import PROJECTOR, Server, launch, serve

TURNS = 3
# Megabits a second (0 for loopback), and how many times the processor is slowed.
CONDITIONS = {"Loopback": (0, 1), "10 Mbit/s": (10, 1), "10 Mbit/s, slowed four times": (10, 4)}
CROP = """() => document.querySelector("canvas[aria-label=Original]")?.toDataURL()"""
IS_REBUILT = f"""(before) => (({CROP})() ?? before) !== before
  && document.querySelector("canvas[aria-label='Rebuilt portrait'][data-k='400']")"""


def phone_photo(mirrored: bool = False) -> bytes:
    """Simulate a phone photo of 12 megapixels and about 4 MB: an enlarged portrait with grain."""
    portrait = Image.fromarray(data.astronaut()[:384])
    enlarged = np.asarray(
        (ImageOps.mirror(portrait) if mirrored else portrait).resize((4000, 3000))
    )
    grain = np.random.default_rng(0).normal(0, 6, (3000, 4000, 1))
    file = io.BytesIO()
    Image.fromarray((enlarged + grain).clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=92)
    return file.getvalue()


def hamper(page: Page, megabits: int, slowed: int) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    if megabits:
        rate = megabits * 1e6 / 8
        line = {"offline": False, "latency": 20, "downloadThroughput": rate}
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", line | {"uploadThroughput": rate})


def seconds_to_rebuild(page: Page, photo: Path) -> float:
    before = page.evaluate(CROP)
    start = time.perf_counter()
    page.locator("input[type=file]").first.set_input_files(photo)
    page.wait_for_function(IS_REBUILT, arg=before, polling=20, timeout=120_000)
    return time.perf_counter() - start


def visit(
    browser: Browser, server: Server, photos: list[Path], condition: tuple[int, int]
) -> tuple[float, float, int]:
    """Return the seconds for the first photo and for later ones, and the bytes sent for each."""
    sent: list[int] = []

    def watch(socket: WebSocket) -> None:
        socket.on("framesent", lambda frame: sent.append(len(frame)))

    with browser.new_page(viewport=PROJECTOR) as page:
        page.on("websocket", watch)
        page.on("request", lambda it: sent.append(int(it.header_value("content-length") or 0)))
        page.goto(f"{server.url}/your-face")
        page.wait_for_selector("canvas[data-k='400']", state="attached", timeout=120_000)
        page.wait_for_timeout(3000)
        hamper(page, *condition)
        first = seconds_to_rebuild(page, photos[0])
        page.wait_for_timeout(8000)  # for the rest of the basis
        sent.clear()
        later = []
        for turn in range(1, TURNS + 1):
            later.append(seconds_to_rebuild(page, photos[turn % 2]))
            page.wait_for_timeout(1000)
    return first, median(later), sum(sent) // TURNS


def rows(browser: Browser, app: Server, photos: list[Path]) -> Iterator[list[str]]:
    for name, condition in CONDITIONS.items():
        first, later, sent = visit(browser, app, photos, condition)
        yield [name, f"{first:.2f} s", f"{later:.2f} s", f"{sent:,}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, serve() as app, sync_playwright() as playwright:
        files = [Path(folder, "photo.jpg"), Path(folder, "mirrored.jpg")]
        for file in files:
            file.write_bytes(phone_photo(mirrored=file is files[1]))
        print(f"The photo has {files[0].stat().st_size / 1e6:.1f} MB.")
        head = ["Line", "A visit’s first photo", "A later one", "Bytes sent"]
        table(head, rows(launch(playwright), app, files))
