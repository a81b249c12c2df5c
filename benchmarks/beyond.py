"""Time each topic of Beyond PCA up to its first result, with nothing cached."""

import time

from playwright.sync_api import sync_playwright

from benchmarks.report import table
from pages.beyond.page import TOPICS
from scripts.driving import PROJECTOR, launch, serve

READING_SECONDS = 3  # on the first topic, while the worker starts

if __name__ == "__main__":
    with sync_playwright() as playwright, serve() as server:
        page = launch(playwright).new_page(viewport=PROJECTOR)
        page.goto(f"{server.url}/beyond")
        page.wait_for_selector(".ef-plot svg")
        time.sleep(READING_SECONDS)
        rows = []
        for name in list(TOPICS)[1:]:
            before = page.locator("[class*=st-key-finding-]").first.inner_text()
            start = time.perf_counter()
            page.get_by_role("button", name="Next").click()
            page.locator("[class*=st-key-finding-]", has_not_text=before[:30]).wait_for()
            rows.append((name, f"{time.perf_counter() - start:.1f} s"))
            time.sleep(1)
        table(("Topic", "First result"), rows)
