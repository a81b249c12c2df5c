"""Time the scatter, from a move of the pointer to the end of the frame that paints its face."""

from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.report import table
from pca_core.datasets import is_here
from scripts.driving import APP, PROJECTOR, launch, serve

FRAME = 1000 / 60  # ms
MOVES = 300
CASES = [
    ("orl", "", "400 points, as faces"),
    ("orl-relit", "&both=1", "two panels"),
    ("yale-b", "", "2,414 points, as faces"),
    ("mnist", "", "2,500 points, in colour"),
    ("mnist", "&thumbnails=1", "2,500 points, as digits"),
]


def latencies(page: Page) -> list[float]:
    """Return the delays of pointer moves in the middle of the cloud.

    Most moves there light up another person.
    """
    box = page.locator(".ef-map-panel .ef-ground").first.bounding_box()
    assert box
    for done, (x, y) in enumerate(np.random.default_rng(0).uniform(0.2, 0.8, (MOVES, 2))):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
        page.wait_for_function(f"latencies.length > {done}")
    return list(page.evaluate("latencies"))


def main() -> None:
    rows = []
    with sync_playwright() as playwright, serve(APP) as server:
        browser = launch(playwright)
        for name, link, title in (case for case in CASES if is_here(case[0])):
            with browser.new_page(viewport=PROJECTOR) as page:
                page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
                page.goto(f"{server.url}/?view=scatter&set={name}{link}")
                page.locator("canvas[data-points]").first.wait_for(timeout=120_000)
                page.wait_for_timeout(5000)  # for the thumbnails and the eigenfaces
                median, p95 = np.percentile(latencies(page), [50, 95])
            rows.append([f"{name}: {title}", f"{median:.1f}", f"{p95:.1f}", f"{p95 / FRAME:.2f}"])
    table(["Pointer to paint", "Median (ms)", "p95 (ms)", "p95 over one frame"], rows)


if __name__ == "__main__":
    main()
