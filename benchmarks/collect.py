"""Sixty simulated visitors give a face within 30 s, and ten take theirs back."""

import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.mirror import london_photos
from benchmarks.report import table
from pca_core.arrays import Pixels
from scripts.driving import PROJECTOR, launch, serve_collecting
from scripts.visitor import Visitor

VISITORS = 60
SECONDS = 30
LEAVING = 10
APPROVE_ALL = ("Approve these", "Approve this one")
# As on a network, and noting the time of every fit of the class.
APP = """
import sys, time
from pages.server import network
from pca_core import command
from pca_core.runtime import fits
log, adopt = open(sys.argv.pop(1), "w", buffering=1), fits.adopt
fits.adopt = lambda *given: (print(time.monotonic(), file=log), adopt(*given))
network.is_open = lambda: True
command.main()
"""


def give(url: str, photo: Pixels, delay: float) -> Visitor:
    time.sleep(delay)
    visitor = Visitor(url, "/collect")
    visitor.rerun()
    visitor.send("link", "photo", {"exists": True})
    visitor.give_face(photo)
    return visitor


def main(log: Path) -> None:
    photos = london_photos(VISITORS)
    with (
        sync_playwright() as playwright,
        serve_collecting([sys.executable, "-c", APP, str(log)]) as (server, host_link),
        ThreadPoolExecutor(VISITORS) as pool,
    ):
        projector = launch(playwright).new_page(viewport=PROJECTOR)
        projector.goto(f"{server.url}/collect?part=projector")
        projector.get_by_text("0 faces").wait_for(timeout=120_000)
        time.sleep(45)  # while the server warms up, and the class sits down
        host = Visitor(server.url, host_link)
        waits = []
        shown = 0

        def note_wait(start: float) -> None:
            projector.get_by_text(re.compile(rf"^{shown} faces?,")).wait_for(timeout=60_000)
            waits.append(time.perf_counter() - start)

        delays = np.linspace(0, SECONDS, VISITORS).tolist()
        giving = pool.map(give, [server.url] * VISITORS, photos, delays)
        began = time.perf_counter()
        while shown < VISITORS and time.perf_counter() < began + 4 * SECONDS:
            host.rerun()
            for label in [b.label for b in host.all("button") if b.label.startswith(APPROVE_ALL)]:
                host.press(label)
                shown = int(host.all("heading")[-1].body.split()[-1])
                note_wait(time.perf_counter())
            time.sleep(1)
        visitors = list(giving)
        took = time.perf_counter() - began
        for visitor in visitors[:LEAVING]:
            start = time.perf_counter()
            shown = shown - 1
            visitor.press("Take it back")
            note_wait(start)
        app = psutil.Process(server.process.pid)
        memory = sum(p.memory_info().rss for p in (app, *app.children(recursive=True)))
        rows = [
            ("All were in the class after", f"{took:.0f} s"),
            (
                "On the projector at the end",
                projector.locator(".st-key-class-count strong").inner_text(),
            ),
            ("Errors", sum(len(visitor.errors) for visitor in (host, *visitors))),
            ("Memory of the server and its worker", f"{memory / 2**20:,.0f} MiB"),
            (
                "From approval or taking back to the projector, p95",
                f"{np.percentile(waits, 95):.1f} s",
            ),
            ("Least time between two fits", f"{np.diff(np.loadtxt(log)).min():.2f} s"),
        ]
    table(["What", "Result"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder, "fits"))
