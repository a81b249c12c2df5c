"""Start the app and a browser, for tests, benchmarks and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from playwright.sync_api import Browser, Playwright, ViewportSize

ROOT = Path(__file__).resolve().parent.parent
APP = (sys.executable, "-m", "pca_core", "--no-browser", "--port")
PROJECTOR = ViewportSize(width=1280, height=720)
PHONE = ViewportSize(width=390, height=844)
# The first has no windows or toolbars to draw, so it needs less of the processor.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Chromium's own traffic would disturb timings, and fails on a closed network.
QUIET = ("background-networking", "component-update", "sync", "quic")
# Every shift counts, also those that Chromium's own measure would put into separate windows.
ADD_UP_SHIFTS = """window.shifted = 0;
new PerformanceObserver((list) => {
  for (const { value } of list.getEntries()) window.shifted += value;
}).observe({ type: "layout-shift", buffered: true });"""
HAS_ARRIVED = "document.querySelector(':root:not(.arriving) .ef-link')"


@dataclass(frozen=True)
class Server:
    url: str
    port: int
    process: subprocess.Popen[bytes]


@contextmanager
def serve(
    command: Sequence[str] = APP,
    env: Mapping[str, str] | None = None,
    cwd: Path = ROOT,
    port: int = 0,
    output: IO[bytes] | int = subprocess.DEVNULL,
) -> Iterator[Server]:
    """Run `command` with `port`, or a free one, as its last argument, until the block ends."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        [*command, str(port)], cwd=cwd, env={**os.environ, **(env or {})}, stdout=output
    )
    try:
        deadline = time.monotonic() + 60
        while not _answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{' '.join(command)} {port} did not start.")
            time.sleep(0.02)
        yield Server(f"http://127.0.0.1:{port}", port, process)
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(3)
        process.kill()
        process.wait()


@contextmanager
def serve_collecting(command: Sequence[str] = APP[:3]) -> Iterator[tuple[Server, str]]:
    """Start the app with `--collect`, and yield it with the path of its host link."""
    with serve([*command, "--collect", "--no-browser", "--port"], output=subprocess.PIPE) as server:
        lines = map(bytes.decode, server.process.stdout or ())
        yield (
            server,
            "/collect" + next(x for x in lines if "key=" in x).split("/collect")[1].strip(),
        )


def serve_files(folder: Path) -> AbstractContextManager[Server]:
    """Start Python's own file server, without its log line for every request."""
    quiet = "import os, runpy, sys; sys.stderr = open(os.devnull, 'w')\n"
    quiet += "runpy.run_module('http.server', run_name='__main__')"
    return serve([sys.executable, "-c", quiet, "--bind", "127.0.0.1"], cwd=folder)


def find_chromium(playwright: Playwright) -> str | None:
    names = (*CHROMIUMS, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    quiet = [f"--disable-{feature}" for feature in QUIET]
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=[*quiet, *flags]
    )


def _answers(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
