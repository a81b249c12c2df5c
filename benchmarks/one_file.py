"""Measure Explore as one file: the time to write it, its size, and the time to open it."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.report import table
from pca_core import Dataset, InputError, explore, load_dataset
from scripts.driving import PROJECTOR, launch

SETS = ("orl", "digits", "orl-varied", "london", "yale", "mnist")
NOTE_FIRST_PICTURE = """new MutationObserver(() => {
  if (document.querySelector("canvas[data-k='10']")) window.first ??= performance.now() / 1000;
}).observe(document, { subtree: true, attributeFilter: ["data-k"] })"""


def seconds_to_open(browser: Browser, file: Path) -> float:
    """Time the first picture. The page forbids evaluated code, which Playwright needs to wait."""
    with browser.new_page(viewport=PROJECTOR, bypass_csp=True) as page:
        page.add_init_script(NOTE_FIRST_PICTURE)
        page.goto(file.as_uri())
        return float(page.wait_for_function("window.first", polling=200).json_value())


def row(browser: Browser, dataset: Dataset, file: Path) -> tuple[str, ...]:
    start = time.perf_counter()
    explore(dataset).save(file)
    writing = time.perf_counter() - start
    opening = median(seconds_to_open(browser, file) for _ in range(3))
    return (
        dataset.name,
        f"{writing:.1f} s",
        f"{file.stat().st_size / 1e6:.1f} MB",
        f"{opening:.2f} s",
    )


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        file = Path(folder, "lab.html")
        for name in SETS:
            try:
                rows.append(row(browser, load_dataset(name, colour=name == "london"), file))
            except InputError as error:
                print(error)
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "pca_core", "--page", file], check=True)
        print(f"The command, for orl: {time.perf_counter() - start:.1f} s")
    table(["Set", "Writing", "Size", "To a working slider"], rows)


if __name__ == "__main__":
    main()
