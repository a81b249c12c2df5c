"""Measure what each lab loads before its first picture, alone in a frame on the static site."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import table
from benchmarks.site import LINE
from pages.learn.chapter_view import LABS
from pca_core.lesson.chapters import CHAPTERS
from scripts.driving import ROOT, launch, serve_files

NOTE_FIRST_PICTURE = """new MutationObserver(() => {
  const shown = ".st-key-alone :is(canvas, svg, img, input, summary, pre, .ef-formula)";
  if (window.first || !document.querySelector(shown)) return;
  if (document.querySelector(".st-key-alone [data-parts]:not(:has(.ef:not([aria-busy])))")) return;
  const bytes = performance.getEntries().reduce((sum, it) => sum + (it.decodedBodySize ?? 0), 0);
  window.first = [bytes, Boolean(document.querySelector("[data-plot]"))];
}).observe(document, { subtree: true, childList: true, attributes: true })"""
SHOWN = 5


def loaded(browser: Browser, site: str) -> Iterator[tuple[int, str]]:
    """Yield the bytes that each lab loads in a frame, for the labs without a Plotly chart."""
    for name, chapter in CHAPTERS.items():
        for key in filter(LABS.__contains__, chapter.steps):
            with browser.new_page(viewport={"width": 900, "height": 500}) as page:
                session = page.context.new_cdp_session(page)
                session.send("Network.enable")
                session.send("Network.emulateNetworkConditions", LINE)
                page.add_init_script(NOTE_FIRST_PICTURE)
                page.goto(f"{site}/learn/?chapter={name}&step={key}&bare=1")
                size, has_chart = page.wait_for_function("window.first", polling=100).json_value()
            if not has_chart:
                yield size, key


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        subprocess.run([sys.executable, "-m", "pca_core", "--site", folder], cwd=ROOT, check=True)
        with serve_files(Path(folder)) as files:
            largest = sorted(loaded(launch(playwright), files.url), reverse=True)[:SHOWN]
    table(["Lab", "kB"], ([key, f"{size / 1e3:.0f}"] for size, key in largest))
