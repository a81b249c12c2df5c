"""Measure how much each page jumps while it loads, on a processor that is slowed four times."""

from collections.abc import Iterator

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from benchmarks.report import table
from pages.menu import FEATURES
from scripts.driving import ADD_UP_SHIFTS, HAS_ARRIVED, PHONE, PROJECTOR, launch, serve


def shift(browser: Browser, url: str, viewport: ViewportSize) -> float:
    with browser.new_page(viewport=viewport) as page:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(ADD_UP_SHIFTS)
        page.goto(url)
        page.wait_for_function(HAS_ARRIVED, polling=500, timeout=120_000)
        page.wait_for_timeout(2000)
        return page.evaluate("shifted")


def rows(browser: Browser, url: str) -> Iterator[list[str]]:
    for feature in FEATURES:
        address = url if feature is FEATURES[0] else f"{url}/{feature.path}"
        shifts = (shift(browser, address, viewport) for viewport in (PROJECTOR, PHONE))
        yield [feature.title, *(f"{value:.3f}" for value in shifts)]


if __name__ == "__main__":
    with sync_playwright() as playwright, serve() as server:
        table(["Page", "Projector", "Phone"], rows(launch(playwright), server.url))
