"""Test downloads of a made-up set, from a server on loopback."""

import errno
import hashlib
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import Mock

import numpy as np
import pytest

from pca_core import Dataset, InputError
from pca_core.datasets import download as downloads
from pca_core.datasets.download import download
from pca_core.datasets.published import File, Published
from tests.pictures import zipped

PIXELS = np.random.default_rng(0).bytes(600 * 32 * 32)
ARCHIVE = zipped({"pixels": PIXELS})
HASH = f"sha256:{hashlib.sha256(ARCHIVE).hexdigest()}"
BODIES = {"/html": b"<html>Sign in to the wifi</html>", "/other": zipped({"pixels": PIXELS[::-1]})}


class Mirror(BaseHTTPRequestHandler):
    finished = threading.Event()

    def do_GET(self):
        body = BODIES.get(self.path, ARCHIVE)
        self.send_response(404 if self.path == "/missing" else 200)
        if self.path != "/unsized":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000] if self.path in ("/drop", "/stall", "/missing") else body)
        if self.path == "/stall":
            self.finished.wait()

    def log_message(self, *_):
        """Keep the tests' output clean."""


@pytest.fixture(scope="module")
def mirror():
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        Mirror.finished.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "data"


def toy(*files):
    def parse(members):
        return Dataset("toy", np.frombuffer(members[0].read(), np.uint8).reshape(-1, 32, 32), {})

    return Published("the toy set", files, parse, hashlib.sha256(PIXELS).hexdigest())


def test_success_reports_progress_and_leaves_the_file(mirror, folder):
    published, reports = toy(File("toy.zip", (f"{mirror}/good",), HASH)), []
    download(published, lambda *report: reports.append(report))
    assert [file.name for file in folder.iterdir()] == ["toy.zip"]
    assert (folder / "toy.zip").stat().st_mode & 0o044 == 0o044
    assert published.load().images.tobytes() == PIXELS
    assert reports[0][0] < reports[-1][0] == reports[-1][1] == len(ARCHIVE)


def test_a_server_need_not_say_the_size(mirror):
    published = toy(File("toy.zip", (f"{mirror}/unsized",), HASH))
    download(published)
    assert published.is_here()


@pytest.mark.parametrize(
    ("path", "known_hash", "cause"),
    [
        ("missing", HASH, "404"),
        ("html", HASH, "something other"),
        ("html", None, "something other"),
        ("other", HASH, "something other"),
        ("other", None, "differ from the published"),
        ("drop", HASH, "broke off"),
        ("drop", None, "broke off"),
        ("stall", HASH, "stopped answering"),
    ],
)
def test_a_failure_leaves_nothing_and_says_what_to_get(
    mirror, folder, monkeypatch, path, known_hash, cause
):
    if path == "stall":
        monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.5)
    with pytest.raises(InputError, match=rf"{cause}.*Get toy\.zip from {mirror}/{path}.*Data page"):
        download(toy(File("toy.zip", (f"{mirror}/{path}",), known_hash)))
    assert not list(folder.iterdir())


def test_the_next_mirror_is_tried(mirror):
    published = toy(File("toy.zip", (f"{mirror}/html", f"{mirror}/drop", f"{mirror}/good"), None))
    download(published)
    assert published.is_here()


def test_one_file_does_not_stay_without_the_other(mirror, folder):
    files = File("a.zip", (f"{mirror}/good",), HASH), File("b.zip", (f"{mirror}/missing",), HASH)
    with pytest.raises(InputError, match="404"):
        download(toy(*files))
    assert not list(folder.iterdir())


def test_a_read_only_folder_is_named_as_the_cause(mirror, monkeypatch):
    # Permissions would not stop tests that run as root.
    refusal = OSError(errno.EROFS, "Read-only file system")
    monkeypatch.setattr(tempfile, "mkdtemp", Mock(side_effect=refusal))
    with pytest.raises(InputError, match=r"cannot be written to \(Read-only.*Get toy\.zip"):
        download(toy(File("toy.zip", (f"{mirror}/good",), HASH)))
