"""Test the site when a file does not come, as after a new export."""

import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.pages.actions import (
    drawn,
    expect_k,
    expect_own_photo,
    picture,
    pixels,
    press,
    upload,
    wait_until,
)
from tests.pictures import turned_phone_photo

pytestmark = pytest.mark.xdist_group("site")
IS_KEPT = """async (path) => {
  const { needs } = JSON.parse(document.querySelector("#site").textContent).pages[path];
  const list = await caches.match(needs[document.querySelector("[name=set]").value]);
  if (!list || !navigator.serviceWorker.controller) return false;
  const files = await new Response(list.body.pipeThrough(new DecompressionStream("gzip"))).json();
  const kept = await (await caches.open((await caches.keys())[0])).keys();
  const addresses = new Set(kept.map(({ url }) => url));
  return files.every((file) => addresses.has(new URL(file, document.baseURI).href));
}"""


class Host(SimpleHTTPRequestHandler):
    """This host adds no slash to a folder's address, and has the faults set on its server."""

    def do_GET(self):
        if self.server.is_down:
            return self.connection.close()
        path, mark, query = self.path.partition("?")
        if self.server.gone and self.server.gone in path:
            return self.send_error(404)
        if Path(self.translate_path(path)).is_dir() and not path.endswith("/"):
            self.path = f"{path}/{mark}{query}"
        return super().do_GET()

    def guess_type(self, path):
        return self.server.script_type if path.endswith(".js") else super().guess_type(path)

    def log_message(self, *_):
        pass


@pytest.fixture
def faulty(site):
    handler = partial(Host, directory=site.folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        vars(server).update(is_down=False, gone="", script_type="text/javascript")
        server.url = f"http://127.0.0.1:{server.server_port}/faces"
        server.handle_error = lambda *_: None  # a browser that has left
        threading.Thread(target=partial(server.serve_forever, 0.05)).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(browser):
    """Open a page without a service worker, as on a host that has no HTTPS."""
    with browser.new_page(service_workers="block") as page:
        yield page


@contextmanager
def down(server):
    server.is_down = True
    yield
    server.is_down = False


def test_a_visited_page_has_all_that_its_controls_need(browser, faulty):
    with browser.new_page() as page:
        page.goto(f"{faulty.url}/your-face/")
        wait_until(drawn(page), lambda: page.evaluate(IS_KEPT, "your-face"))
        page.get_by_role("link", name="Explore").click()
        wait_until(drawn(page), lambda: page.evaluate(IS_KEPT, ""))
        with down(faulty):
            page.goto(f"{faulty.url}/?k=50&face=333&view=scatter")
            expect(page.get_by_text("Person 34, photo 4").first).to_be_visible()
            expect(page.locator("canvas[data-points]")).to_have_attribute("data-points", "400")
            page.goto(f"{faulty.url}/your-face?k=20")
            upload(drawn(page), "me.jpg", turned_phone_photo())
            expect_own_photo(page)


def test_the_last_face_never_stands_under_the_next_name(page, faulty):
    page.goto(f"{faulty.url}/?k=399")
    expect_k(page, 399)
    first = pixels(picture(page))
    with down(faulty):
        press(page, "Next row of photos")
        expect(page.get_by_text("Waiting for Person 2, photo 1")).to_be_visible()
        expect(page.locator(".ef-person")).to_contain_text("Person 1")
    expect(page.locator(".ef-person")).to_contain_text("Person 2")
    assert (pixels(picture(page)) != first).any()
    expect(page.locator(".ef-network")).to_be_empty()


def test_an_unvisited_page_says_what_is_missing_and_comes_by_itself(page, faulty):
    page.goto(f"{faulty.url}/?k=399")
    expect_k(page, 399)
    with down(faulty):
        page.get_by_role("link", name="Mix").click()
        expect(page.get_by_text("Waiting for Mix")).to_be_visible()
        expect(page.locator("main")).to_be_empty()
    expect(picture(page, "The mixed face")).to_be_visible()


def test_a_script_that_failed_to_come_is_not_lost_for_good(page, faulty):
    page.goto(f"{faulty.url}/")
    page.route("**/mix/js/*", lambda route: route.abort())
    drawn(page).get_by_role("link", name="Mix").click()
    expect(page.get_by_text("Waiting for the pictures")).to_be_visible()
    page.unroute_all()
    expect(picture(page, "The mixed face")).to_be_visible()


def test_a_file_that_is_gone_reloads_the_page_once(page, faulty):
    page.goto(f"{faulty.url}/?k=399")
    expect_k(page, 399)
    loads = []
    page.on("load", loads.append)
    faulty.gone = "face-10.json"
    with page.expect_event("load"):
        press(page, "Next row of photos")
    expect(page.locator(".ef-person")).to_be_visible()
    if "face=10" not in page.url:  # the link may not have been written yet
        press(page, "Next row of photos")
    expect(page.get_by_text("no longer there")).to_be_visible()
    assert len(loads) == 1


def test_a_page_from_before_a_new_export_reloads_itself(page, faulty, site):
    old = re.sub(r"_live/\w+/", "_live/old/", (site.folder / "index.html").read_text("utf-8"))
    page.route(f"{faulty.url}/", lambda it: it.fulfill(body=old, content_type="text/html"), times=1)
    page.goto(f"{faulty.url}/", wait_until="commit")
    expect_k(page, 10)


@pytest.mark.parametrize("path", ["/learn?chapter=line", ""])
def test_an_address_needs_no_slash(page, faulty, path):
    page.goto(faulty.url + path)
    expect(drawn(page).locator("canvas, .ef-plane").first).to_be_visible()


def test_a_host_that_sends_scripts_as_text_is_named(page, faulty):
    faulty.script_type = "text/plain"
    page.goto(f"{faulty.url}/")
    expect(page.get_by_text("sends scripts as text/plain")).to_be_visible()
