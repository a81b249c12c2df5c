"""Each private name of Streamlit or Plotly that we use has a test here."""

import asyncio
import re
import socket
import sys
from contextlib import closing, suppress
from unittest.mock import Mock

import plotly.graph_objects as go
import pytest
from playwright.sync_api import Error, expect
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import Runtime
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.uploaded_file_manager import UploadedFileRec
from streamlit.testing.v1 import AppTest
from streamlit.web.server.server_util import is_url_from_allowed_origins

from pages.menu import FEATURES
from pages.server import streamlit_internals as internals
from pages.server.browser_code import CODE, PREFIX
from pca_core.runtime.paths import APP_FOLDER, PAGES
from scripts.driving import PHONE, PROJECTOR, serve
from scripts.visitor import Visitor
from tests.pages.actions import drawn
from tests.waiting import run_to_end

SHEET, SCRIPT = "shell/styles/internals.css", "browser/js/internals.js"
PRIVATE = re.compile(
    r"from streamlit[. ]|streamlit\.runtime|formparsers|_stcore|data-testid|\[kind=|\.st[A-Z]"
    r"|_fullLayout|js-plotly-plot|scatterlayer|\.modebar|main-svg|\.katex"
)
RULES = re.findall(
    r"([^{}]+)\{[^{}]*\}", re.sub(r"/\*.*?\*/", "", CODE[SHEET].decode(), flags=re.S)
)
# While a page arrives, it is hidden below any of these. They are gone once it has been drawn.
WHILE_ARRIVING = '[data-testid="stSkeleton"]'
NOTE_ARRIVAL = f"""new MutationObserver(() => {{
  if (document.querySelector('.arriving {WHILE_ARRIVING}')) window.hadSkeleton = true;
}}).observe(document, {{ childList: true, subtree: true }});"""
LASTING_RULES = [rule for rule in RULES if ".arriving" not in rule]
# Each selector of a list apart, and each name within :is() and :has() as well.
SELECTORS = sorted(
    {" ".join(s.split()) for rule in LASTING_RULES for s in re.split(r",(?![^(]*\))", rule)}
    | set(re.findall(r'\[data-testid="\w+"\]|\.[xy](?:tick|title)', "".join(RULES)))
)
MATCHING = """(selectors) => {
  document.documentElement.classList.add("presenting", "bare");
  return selectors.filter((selector) => document.querySelector(selector));
}"""
WITH_A_CHART = "/learn?chapter=rank"
TOUR = [
    WITH_A_CHART,
    "/",
    "/track",
    "/learn?chapter=trick",
    "/?view=error&bare=1",
    "/beyond?topic=curved",
    "/data?part=own",
    "/data",
]
# What each function of internals.js must give on the tour's first page.
IN_THE_PAGE = {
    "app": "getComputedStyle(it.app()).fontFamily.includes('Source Sans')",
    "scroller": "getComputedStyle(it.scroller()).overflowY === 'auto'",
    "isStillLoading": "it.isStillLoading() === false",
    "plots": "it.plots().length === 2",
    "CHART_TOOLS": "Boolean(it.plots()[0].querySelector(`${it.CHART_TOOLS} .modebar-btn`))",
    "shownTraces": "it.shownTraces(it.plots()[0]).length === 2",
    "letChartsScroll": """(() => {
      let reached = false;
      const area = it.plots()[0].querySelector(".nsewdrag");
      area.addEventListener("touchstart", () => (reached = true));
      return area.dispatchEvent(new Event("touchstart", { bubbles: true })) && !reached;
    })()""",
}


def test_private_names_stand_in_three_files_only():
    sources = [
        APP_FOLDER / "app.py",
        *(f for e in ("py", "js", "css") for f in PAGES.rglob(f"*.{e}")),
    ]
    users = {file for file in sources if PRIVATE.search(file.read_text("utf-8"))}
    assert users == {PAGES / name for name in (SHEET, SCRIPT, "server/streamlit_internals.py")}


@pytest.fixture
def runtime(monkeypatch):
    """Make a runtime with Streamlit's real managers, and with one file waiting."""
    uploads = MemoryUploadedFileManager(internals.UPLOAD_ROUTE.rstrip("/"))
    uploads.add_file("s", UploadedFileRec("id", "a.jpg", "image/jpeg", bytes(7)))
    media = MediaFileManager(MemoryMediaFileStorage("/media"))
    instance = Mock(Runtime, uploaded_file_mgr=uploads, media_file_mgr=media)
    assert {"uploaded_file_mgr", "media_file_mgr"} <= set(dir(Runtime))
    monkeypatch.setattr(Runtime, "_instance", instance)
    return instance


def test_waiting_bytes_and_close(runtime):
    assert internals.waiting_bytes() == {"s": 7}
    internals.close("s")
    assert internals.waiting_bytes() == {}
    runtime.close_session.assert_called_once_with("s")


def test_drop_unused_downloads(runtime, monkeypatch):
    media = runtime.media_file_mgr
    monkeypatch.setattr("streamlit.runtime.media_file_manager._get_session_id", lambda: "s")
    name = media.add(b"a face", "text/csv", "1", "a.csv", is_for_static_download=True).split("/")[
        -1
    ]
    internals.close("s")
    internals.drop_unused_downloads()
    assert media._storage.get_file(name).content == b"a face"
    internals.drop_unused_downloads()
    with pytest.raises(Exception, match="Bad filename"):
        media._storage.get_file(name)


def test_is_connected(runtime):
    runtime.is_active_session.side_effect = "s".__eq__
    assert [internals.is_connected(session) for session in "st"] == [True, False]


def test_session_uploads_in_and_drop_upload():
    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from pages.server import streamlit_internals as internals

        waiting = get_script_run_ctx().uploaded_file_mgr.file_storage[internals.session()]
        for file in internals.uploads_in(st.file_uploader("File")):
            before = len(waiting)
            internals.drop_upload(file)
            st.text(f"{file.name} {before} {len(waiting)}")

    app = AppTest.from_function(script).run()
    assert not app.text
    assert app.file_uploader[0].upload("a.jpg", b"x").run().text[0].value == "a.jpg 1 0"


def test_send_at_once(monkeypatch):
    async def delays():
        listener, accepted = socket.create_server(("127.0.0.1", 0)), asyncio.Queue()
        async with await asyncio.start_server(lambda _, w: accepted.put_nowait(w), sock=listener):
            with (
                socket.create_connection(listener.getsockname()),
                closing(await accepted.get()) as w,
            ):
                connection = w.get_extra_info("socket")
                return not connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    monkeypatch.setattr(asyncio.base_events, "_set_nodelay", asyncio.base_events._set_nodelay)
    assert run_to_end(delays())
    internals.send_at_once()
    assert not run_to_end(delays())


def test_stop_look_ups(monkeypatch):
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda: pytest.fail("An address was looked up."))
    internals.stop_look_ups()
    assert not is_url_from_allowed_origins("http://example.org")


def test_a_chart_is_sent_without_a_copy_of_it(app_visit, monkeypatch):
    app_visit("learn", chapter="rank")
    monkeypatch.setattr(go.Figure, "to_dict", lambda _: pytest.fail("The figure was copied."))
    assert app_visit("learn", chapter="rank").get("plotly_chart")


# It reports every file that the server opens for writing.
WATCHED_APP = """
import os, sys
from pca_core import command
log = open(os.environ["LOG"], "w", buffering=1)
def note(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        print(arguments[0], file=log)
sys.addaudithook(note)
command.main()
"""


def test_keep_uploads_off_the_disk(monkeypatch):
    async def body():
        yield b'--x\r\nContent-Disposition: form-data; name="f"; filename="a"\r\n\r\n'
        yield bytes(5 * 2**20) + b"\r\n--x--\r\n"

    def is_on_disk():
        headers = Headers({"content-type": "multipart/form-data; boundary=x"})
        form = run_to_end(MultiPartParser(headers, body()).parse())
        with form["f"].file as file:
            return file.name is not None

    monkeypatch.setattr(MultiPartParser, "spool_max_size", 2**20)
    assert is_on_disk()
    internals.keep_uploads_off_the_disk()
    assert not is_on_disk()


@pytest.mark.slow
def test_a_real_upload_takes_the_upload_route_and_writes_no_file(tmp_path):
    log, temporary = tmp_path / "log", tmp_path / "temporary"
    temporary.mkdir()
    command = [sys.executable, "-c", WATCHED_APP, "--upload-memory", "8", "--no-browser", "--port"]
    with (
        serve(command, {"LOG": str(log), "TMPDIR": str(temporary)}) as watched,
        closing(Visitor(watched.url, "/data?part=own")) as visitor,
    ):
        visitor.rerun()
        before = log.read_text()
        for megabytes, answer in ((5, "not an image"), (9, "Each visitor has")):
            visitor.upload("a.jpg", b"x" * megabytes * 2**20)
            visitor.rerun()
            assert answer in visitor.all("alert")[0].body
        assert str(temporary) not in log.read_text().removeprefix(before)


@pytest.fixture(scope="module")
def found(browser, server, warm_pages):
    """Return the selectors that find something, and the checks that hold, somewhere on a tour."""
    idle, names = warm_pages[False], set()
    page = idle.pop() if idle else browser.new_page()
    page.set_viewport_size(PROJECTOR)
    for path in TOUR:
        page.goto(server.url + path, wait_until="commit")
        page.evaluate(NOTE_ARRIVAL)
        drawn(page)
        names |= {WHILE_ARRIVING} if page.evaluate("window.hadSkeleton") else set()
        if path == WITH_A_CHART:
            expect(page.locator(".js-plotly-plot .nsewdrag")).to_have_count(2)
            for name, check in IN_THE_PAGE.items():
                with suppress(Error):
                    script = f"import('/{PREFIX}/code/{SCRIPT}').then((it) => {check})"
                    names |= {name} if page.evaluate(script) else set()
            sources = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
            ours = {s.partition(internals.STATIC_ROUTE)[2] for s in sources}
            names |= (
                {"STATIC_ROUTE"}
                if ours & {f"js/{f.name}" for f in internals.STATIC_FOLDER.glob("js/*")}
                else set()
            )
        names |= set(page.evaluate(MATCHING, SELECTORS))
    page.goto("about:blank")
    idle.append(page)
    return names


@pytest.mark.xdist_group("tour")
@pytest.mark.parametrize("name", [*SELECTORS, *IN_THE_PAGE, "STATIC_ROUTE"])
def test_the_page_still_has(found, name):
    assert name in found


def test_each_function_of_the_script_has_a_check():
    assert set(re.findall(r"export \w+ (\w+)", CODE[SCRIPT].decode())) == {*IN_THE_PAGE, "mendMenu"}


def test_the_phones_menu_loses_its_list_roles(visit):
    page = visit("/", viewport=PHONE)
    items = page.get_by_test_id("stSidebarNavItems").locator("li")
    expect(items).to_have_count(len(FEATURES))
    for item in items.all():
        expect(item).to_have_attribute("role", "none")
