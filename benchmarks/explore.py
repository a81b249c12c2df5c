"""Compare Explore with the tutorial's app: start-up, the slider, and the data sent."""

import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page, Request, sync_playwright

from benchmarks.report import table
from scripts.driving import APP, PROJECTOR, ROOT, launch, serve

HERE = Path(__file__).parent
# Started from its own folder, so that it has Streamlit's defaults and not our configuration.
TUTORIAL = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "tutorial_app.py",
    "--server.headless=true",
    "--server.address=127.0.0.1",
    "--browser.gatherUsageStats=false",
    "--server.port",
)
OURS_READY = "document.querySelector('canvas[data-k]')"
TUTORIAL_READY = "document.querySelector('.st-key-reconstruction img')?.naturalWidth"


class Traffic:
    """This counts the bytes that reach a page, apart from Streamlit's static files."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.bytes = 0
        page.on("websocket", lambda socket: socket.on("framereceived", self._add_frame))
        self._requests: list[Request] = []
        page.on("requestfinished", lambda request: self._requests.append(request))

    def _add_frame(self, frame: bytes | str) -> None:
        self.bytes += len(frame)

    def take(self) -> int:
        """Let the page settle, and return the bytes that arrived since the last call."""
        self.page.wait_for_timeout(2000)
        while self._requests:
            request = self._requests.pop()
            if request.url.startswith("http") and "/static/" not in request.url:
                sizes = request.sizes()
                self.bytes += max(0, sizes["responseBodySize"]) + sizes["responseHeadersSize"]
        arrived = self.bytes
        self.bytes = 0
        return arrived


def seconds_to_first_picture(browser: Browser, command: Sequence[str], ready: str) -> float:
    """Time the first picture, with nothing stored in the data folder or in the browser."""
    with browser.new_page(viewport=PROJECTOR) as page, tempfile.TemporaryDirectory() as empty:
        start = time.perf_counter()
        with serve(command, {"PYTHONPATH": str(ROOT), "EIGENFACES_DATA": empty}, HERE) as server:
            page.goto(server.url, wait_until="commit")
            page.wait_for_function(ready)
            return time.perf_counter() - start


def starts(browser: Browser) -> None:
    apps = {"Eigenfaces": (APP, OURS_READY), "Baseline": (TUTORIAL, TUTORIAL_READY)}
    rounds = [[seconds_to_first_picture(browser, *app) for app in apps.values()] for _ in range(7)]
    times = np.median(rounds, axis=0)
    rows = zip(apps, times.round(2), (times / times[0]).round(2), strict=True)
    table(["From the command to the first picture", "Seconds", "Times the first"], rows)


def slider_p95(page: Page, ours: bool) -> float:
    """Return the slider's 95th percentile delay in milliseconds.

    It jumps to random places, which is the most work that one input can cause.
    """
    control = page.locator(".ef-slider input[type=range]" if ours else "[data-testid=stSlider]")
    box = control.bounding_box()
    assert box
    y = box["y"] + box["height"] * (0.5 if ours else 0.7)
    places = np.random.default_rng(0).permutation(np.linspace(0.02, 0.98, 200 if ours else 40))
    for done, share in enumerate(places):
        page.mouse.move(box["x"] + share * box["width"], y)
        if done == 0 or not ours:
            page.mouse.down()
        if not ours:
            page.mouse.up()
        page.wait_for_function(f"latencies.length > {done}")
        page.wait_for_timeout(20 if ours else 1000)
    page.mouse.up()
    return float(np.percentile(page.evaluate("latencies"), 95))


def heaviest_interaction(page: Page, traffic: Traffic) -> int:
    def choose(label: str, option: str) -> None:
        page.get_by_role("combobox", name=label).select_option(label=option)

    steps: list[Callable[[], None]] = [
        page.get_by_role("button", name="Previous row").click,
        page.get_by_role("tab", name="Gallery").click,
        page.get_by_role("button", name="Next page").click,
        page.get_by_role("tab", name="Scatter").click,
        lambda: choose("Pick out", "Person 3"),
        page.get_by_text("Draw points as faces").click,
        page.get_by_text("Subject beside lighting").click,
        lambda: choose("Eigenface up", "13"),
        page.get_by_role("tab", name="Error").click,
        lambda: choose("Show", "Variance kept"),
    ]
    sizes = []
    for step in steps:
        step()
        sizes.append(traffic.take())
    return max(sizes)


def session(browser: Browser, ours: bool) -> tuple[int, float, int]:
    """Return a visit's first bytes, the slider's delay, and the bytes for one interaction."""
    command = APP if ours else TUTORIAL
    with (
        serve(command, {"PYTHONPATH": str(ROOT)}, HERE) as server,
        browser.new_page(viewport=PROJECTOR) as page,
    ):
        page.add_init_script(path=HERE / "stopwatch.js")
        traffic = Traffic(page)
        page.goto(server.url)
        page.wait_for_function(OURS_READY if ours else TUTORIAL_READY)
        at_first = traffic.take() + traffic.take()
        p95 = slider_p95(page, ours)
        per_move = traffic.take() // page.evaluate("latencies.length")
        return at_first, p95, heaviest_interaction(page, traffic) if ours else per_move


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        starts(browser)
        first, p95, each = zip(
            session(browser, ours=True), session(browser, ours=False), strict=True
        )
    table(
        ["What", "Eigenfaces", "Baseline", "Ratio"],
        [
            [what, f"{ours / unit:.1f}", f"{theirs / unit:.1f}", f"{theirs / ours:.2f}"]
            for what, (ours, theirs), unit in [
                ("Slider input to painted picture, p95 (ms)", p95, 1),
                ("Data at first (MB)", first, 1e6),
                ("Heaviest interaction; baseline: a slider move (kB)", each, 1e3),
            ]
        ],
    )


if __name__ == "__main__":
    main()
