"""Measure the static site: the time to write it, its size, and a first visit on a slow line."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import table
from scripts.driving import PROJECTOR, ROOT, launch, serve, serve_files

LINE = {
    "offline": False,
    "latency": 40,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": 10e6 / 8,
}
NOTE_FIRST_PICTURE = """new MutationObserver(() => {
  if (window.first || !document.querySelector("canvas[data-k='10']")) return;
  const bytes = performance.getEntries().reduce((sum, it) => sum + (it.decodedBodySize ?? 0), 0);
  window.first = [performance.now() / 1000, bytes];
}).observe(document, { subtree: true, attributeFilter: ["data-k"] })"""


def seconds_to_write(site: Path) -> float:
    """Time the export of the site, starting with an empty data folder."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "pca_core", "--site", str(site)]
        start = time.perf_counter()
        subprocess.run(command, cwd=ROOT, env={**os.environ, "EIGENFACES_DATA": empty}, check=True)
        return time.perf_counter() - start


def cold(browser: Browser, url: str) -> list[float]:
    """Return the seconds and the bytes up to the first picture."""
    with browser.new_page(viewport=PROJECTOR) as page:
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", LINE)
        page.add_init_script(NOTE_FIRST_PICTURE)
        page.goto(url)
        return page.wait_for_function("window.first", polling=200, timeout=60_000).json_value()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        seconds = seconds_to_write(Path(folder, "faces"))
        sizes = [file.stat().st_size / 1e6 for file in Path(folder).rglob("*") if file.is_file()]
        with serve_files(Path(folder)) as files, serve() as app:
            browser = launch(playwright)
            urls = (f"{files.url}/faces/?k=10", f"{app.url}/?k=10")
            rounds = [[cold(browser, url) for url in urls] for _ in range(4)][1:]
    site, served = (median(pair[side][0] for pair in rounds) for side in (0, 1))
    rows = [
        ("Writing it", f"{seconds:.0f} s"),
        ("Size, and the largest file", f"{sum(sizes):.1f} MB, {max(sizes):.1f} MB"),
        ("Before the first picture", f"{rounds[0][0][1] / 1e3:.0f} kB"),
        (
            "Cold link to a working slider",
            f"{site:.2f} s; the app {served:.2f} s ({served / site:.1f} times)",
        ),
    ]
    table(["What", "Result"], rows)
