"""A departed visitor's photo leaves a real server's memory, even after a sweep has failed."""

import sys

from playwright.sync_api import expect

from scripts.driving import serve
from tests.pages.actions import settled, upload, wait_until
from tests.pictures import turned_phone_photo

# It sweeps often, fails the first time and once for the visitor, and notes when pixels are freed.
WATCHED_APP = """
import os, sys, weakref
from pages.server import lifespan, session_store
from pages.shared import photo
from pca_core import command

def failing_once(function):
    faults = [RuntimeError("planted")]
    def call(*arguments):
        if faults:
            raise faults.pop()
        return function(*arguments)
    return call

def watched(content, load=photo.decode_photo, **options):
    pixels, white = load(content, **options)
    weakref.finalize(pixels, print, "freed", file=sys.stderr, flush=True)
    return pixels, white

sys.stderr = open(os.environ["LOG"], "w", buffering=1)
lifespan.SWEEP_SECONDS, photo.decode_photo = 0.2, watched
session_store.sweep = failing_once(session_store.sweep)
session_store.grace_seconds = failing_once(lambda: 1)
command.main()
"""


def test_the_photo_goes_after_the_page_is_closed(visit, browser, tmp_path):
    log = tmp_path / "log"
    command = [sys.executable, "-c", WATCHED_APP, "--no-browser", "--port"]
    with serve(command, {"LOG": str(log)}) as watched:
        page = visit("/your-face", at=watched)
        upload(page, "me.jpg", turned_phone_photo())
        expect(settled(page).get_by_role("button", name="Forget my photo")).to_be_enabled()
        settled(page).wait_for_timeout(1500)
        assert "freed" not in log.read_text()
        page.close()
        wait_until(browser.new_page(), lambda: "freed" in log.read_text())
        assert log.read_text().count("RuntimeError: planted") == 2
