"""Retake the README's screenshot. It shows the bundled faces only."""

from playwright.sync_api import sync_playwright

from scripts.driving import PROJECTOR, ROOT, launch, serve


def main() -> None:
    with sync_playwright() as playwright, serve() as server:
        page = launch(playwright).new_page(viewport=PROJECTOR)
        page.goto(f"{server.url}/?k=30", wait_until="networkidle")
        page.wait_for_selector("canvas[data-k='30']")
        page.wait_for_timeout(1000)
        page.screenshot(path=ROOT / "docs" / "explore.png")


if __name__ == "__main__":
    main()
