from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.driving import PROJECTOR, find_chromium, launch, serve

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            pytest.skip("Chromium is not installed; try: .venv/bin/playwright install chromium")
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. A script error or a request to another host fails the test."""
    contexts, faults = [], []

    def check_host(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(request.url)

    def open_page(path="/", at=server, viewport=PROJECTOR, **options):
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", check_host)
        page.goto(at.url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
