import os
import subprocess
import sys
from collections import defaultdict
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from streamlit.testing.v1 import AppTest

from scripts.driving import PROJECTOR, ROOT, find_chromium, launch, serve, serve_files
from tests.pages.actions import PATIENCE, drawn

expect.set_options(timeout=PATIENCE)

THIS_MACHINE = ("127.0.0.1", "laptop.test")

# The page stores its photo as it is left, so this must come after that.
FORGET_AS_IT_LEAVES = """() => {
  if (location.origin === "null") return;
  sessionStorage.clear();
  addEventListener("pagehide", () => sessionStorage.clear());
}"""

# AppTest opens the first page of the menu.
ONE_PAGE = """
import app
features = [feature for group in app.MENU.values() for feature in group]
app.page_shell.run({{"": sorted(features, key=lambda feature: feature.path != "{path}")}})
"""


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            pytest.skip("Chromium is not installed; try: .venv/bin/playwright install chromium")
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    # Pages live for seconds, so collecting their garbage is wasted work.
    roomy = "--js-flags=--min-semi-space-size=64 --initial-old-space-size=512"
    # As in a classroom, this machine has a name that is not localhost. No other host exists.
    hosts = "--host-resolver-rules=MAP laptop.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return launch(playwright, roomy, hosts, "--no-proxy-server")


@pytest.fixture(scope="session")
def server(browser):
    with serve() as server:
        yield server


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """Serve the default static site, under a sub-path of a plain file server."""
    root = tmp_path_factory.mktemp("www")
    command = ["-m", "pca_core", "--site", root / "faces", "--url", "https://example.org/faces/"]
    subprocess.run([sys.executable, *command], cwd=ROOT, check=True)
    # A browser keeps an old file from visit to visit, and asks again about a new one.
    for file in root.rglob("*"):
        os.utime(file, (0, 0))
    with serve_files(root) as server:
        yield SimpleNamespace(url=f"{server.url}/faces", folder=root / "faces")


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """Write Explore on the ORL faces as one file."""
    path = tmp_path_factory.mktemp("one-file") / "lab.html"
    subprocess.run([sys.executable, "-m", "pca_core", "--page", path], cwd=ROOT, check=True)
    return path


def pytest_generate_tests(metafunc):
    site = pytest.param("site", marks=pytest.mark.xdist_group("site"))  # so it is written once
    if metafunc.definition.get_closest_marker("app_and_site"):
        metafunc.parametrize("front_end", ["server", site])
    elif metafunc.definition.get_closest_marker("on_site"):
        metafunc.parametrize("front_end", [site])


@pytest.fixture
def front_end():
    return "server"


@pytest.fixture(scope="session")
def warm_pages():
    """Hold idle pages by kind. One that has compiled Streamlit's scripts loads twice as fast."""
    return defaultdict(list)


@pytest.fixture
def visit(browser, front_end, warm_pages, request):
    """Open a page as a new visitor, and wait until it is drawn.

    A script error or a request to another host fails the test.
    """
    taken, faults = [], []

    def check_host(sent):
        address = urlsplit(sent.url)
        if address.scheme in ("http", "https") and address.hostname not in THIS_MACHINE:
            faults.append(sent.url)

    # A request to another host can only fail, and failures are far fewer to look through.
    listeners = {"requestfailed": check_host, "pageerror": lambda error: faults.append(str(error))}

    def open_page(path="/", at=None, viewport=PROJECTOR, touch=False, **media):
        idle = warm_pages[touch]
        # The site's service worker would fetch all of every page, beside the tests that follow.
        device = {"has_touch": touch, "is_mobile": touch, "service_workers": "block"}
        page = idle.pop() if idle else browser.new_page(**device)
        taken.append((page, idle))
        for event, listener in listeners.items():
            page.on(event, listener)
        page.set_viewport_size(viewport)
        page.emulate_media(**{"color_scheme": "light", "reduced_motion": "no-preference"} | media)
        page.goto((at or request.getfixturevalue(front_end)).url + path)
        return drawn(page)

    yield open_page
    for page, idle in reversed(taken):
        if not page.is_closed():
            page.evaluate(FORGET_AS_IT_LEAVES)
            page.goto("about:blank")
            page.mouse.move(0, 0)
            page.unroute_all()
            page.context.set_offline(False)
            for event, listener in listeners.items():
                page.remove_listener(event, listener)
            idle.append(page)
    assert not faults


@pytest.fixture
def app_visit(monkeypatch):
    """Run a page as a new visitor, without a browser."""
    # Each visit would search all the installed packages for components, and we use none.
    monkeypatch.setattr("streamlit.components.v2.manifest_scanner.scan_component_manifests", list)

    def run(path="explore", **link):
        app = AppTest.from_string(ONE_PAGE.format(path=path), default_timeout=60)
        app.query_params.update(link)
        assert not app.run().exception
        return app

    return run
