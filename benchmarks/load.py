"""Simulate a class on one machine. Name some scenarios to run only those."""

import itertools
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import FilePayload, Request, sync_playwright

from benchmarks.crowd import Record, Role, gather, memory, wait_until_idle
from benchmarks.explore import HERE, TUTORIAL
from benchmarks.photo import phone_photo
from benchmarks.report import table
from scripts.driving import PHONE, ROOT, Server, launch, serve
from scripts.visitor import Visitor

CLASS_APP = (sys.executable, "-m", "benchmarks.class_app", "--no-browser", "--port")
SECONDS = 30
EXPLORE = ("/", "/?view=scatter", "/?view=error", "/?view=gallery")
# A new setting on these two starts an experiment, which has a scenario of its own.
WATCHED = ("/beyond?topic=tsne", "/track")
MIX = (*EXPLORE[:2], "/your-face", "/learn", "/mix", "/recognise", "/data", *WATCHED)
HEAVIEST = [
    *(f"/beyond?topic=tsne&perplexity={perplexity}" for perplexity in (50, 30, 10, 5, 2)),
    *(f"/track?particles=1000&axes={axes}" for axes in (32, 8, 4, 2, 1)),
]
LOCAL = ".ef > :not(.ef-link):has(input, select, button:not(.ef-save))"
HEAD = (
    "Scenario",
    "In the browser",
    "Rerun p50",
    "Rerun p95",
    "Arrival p95",
    "Memory",
    "Errors",
    "Fitted twice",
)

Row = tuple[object, ...]


@cache
def surveyed() -> dict[str, Role]:
    """Record what a new phone fetches and can do by itself.

    A separate server is used, so that the one under test stays cold.
    """
    roles = {}
    with ready_app() as (server, _), sync_playwright() as playwright:
        browser = launch(playwright)
        for link in {*MIX, *EXPLORE}:
            with browser.new_page(viewport=PHONE) as page:
                requests: list[Request] = []
                page.on("requestfinished", partial(list.append, requests))
                page.goto(server.url + link)
                page.wait_for_selector(".ef-link", timeout=120_000)
                page.wait_for_timeout(3000)
                local_controls = page.locator(LOCAL).count()
                role = Role(link, _paths(requests), link not in WATCHED, local_controls)
                if link == "/your-face":
                    requests.clear()
                    photo = FilePayload(name="me.jpg", mimeType="image/jpeg", buffer=phone_photo())
                    page.locator("input[type=file]").first.set_input_files(photo)
                    page.wait_for_timeout(8000)
                    role = replace(role, photo_files=_paths(requests))
                roles[link] = role
    return roles


def _paths(requests: list[Request]) -> list[str]:
    # Streamlit's router tries a few addresses that do not exist.
    urls = [r.url for r in requests if r.url[:4] == "http" and "_stcore" not in r.url]
    return [urlsplit(url).path for url in urls]


def roles(links: tuple[str, ...], count: int) -> list[Role]:
    return [surveyed()[link] for link in itertools.islice(itertools.cycle(links), count)]


@contextmanager
def ready_app() -> Iterator[tuple[Server, Callable[[], int]]]:
    """Start a server, wait for its warm-up, and yield it with a counter of its repeated fits."""
    with tempfile.TemporaryDirectory() as folder:
        fits = Path(folder, "fits")
        # An empty data folder, and a short wait for visitors who have left.
        env = {"FITS": str(fits), "EIGENFACES_DATA": folder}
        with serve(CLASS_APP, env | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "5"}) as server:
            print(f"Warm after {wait_until_idle(server):.0f} s.", file=sys.stderr)
            yield (
                server,
                lambda: sum(n - 1 for n in Counter(fits.read_text().splitlines()).values()),
            )


def row(name: str, record: Record, refits: object) -> Row:
    for error in record.errors[:3]:
        print(name, error, file=sys.stderr)
    reruns = (f"{1000 * np.percentile(record.reruns, p):,.0f} ms" for p in (50, 95))
    arrival = np.percentile(record.arrivals, 95)
    peak = record.peak_bytes / 2**20
    local = f"{record.local_actions / (record.local_actions + len(record.reruns)):.0%}"
    return name, local, *reruns, f"{arrival:.1f} s", f"{peak:,.0f} MiB", len(record.errors), refits


def classes(count: int) -> Iterator[Row]:
    p95 = {}
    crowds = {"Explore": roles(EXPLORE, count), "a mix of pages": roles(MIX, count)}
    crowds["the same, all by rerun"] = [replace(r, local_controls=0) for r in roles(MIX, count)]
    for name, crowd in crowds.items():
        with ready_app() as (server, refits):
            record = gather(server, crowd, SECONDS)
            p95[name] = np.percentile(record.reruns, 95)
            yield row(f"{count} on {name}", record, refits())
    if count == 60:
        with serve(TUTORIAL, {"PYTHONPATH": str(ROOT)}, HERE) as server:
            gather(server, [Role("/")], 1)
            record = gather(server, [Role("/")] * count, SECONDS)
        slower = [f"{np.percentile(record.reruns, 95) / ours:.0f}" for ours in p95.values()]
        yield row(f"{count} on the tutorial ({' and '.join(slower)} times our p95)", record, "")


def photos() -> Iterator[Row]:
    """Measure a class in which thirty of a hundred visitors choose a photo within ten seconds."""
    givers = [replace(surveyed()["/your-face"], photo_after=8 + n / 3) for n in range(30)]
    others = tuple(link for link in MIX if link != "/your-face")
    with ready_app() as (server, refits):
        record = gather(server, [*roles(others, 70), *givers], SECONDS)
        yield row("100 on a mix of pages, 30 with photos", record, refits())


def experiments() -> Iterator[Row]:
    def experiment(server: Server, record: Record) -> None:
        end = time.monotonic() + SECONDS + 10
        for link in itertools.takewhile(lambda _: time.monotonic() < end, HEAVIEST):
            with closing(Visitor(server.url, link)) as visitor:
                visitor.rerun()
                record.errors += visitor.errors + [str(toast) for toast in visitor.all("toast")]

    with ready_app() as (server, refits):
        record = gather(server, roles(MIX, 59), SECONDS, partial(experiment, server))
        yield row("59, while one runs t-SNE and trackers", record, refits())


def waves() -> Iterator[Row]:
    with ready_app() as (server, refits):
        total = Record()
        after = []
        for _ in range(10):
            record = gather(server, roles(MIX, 60), 6)
            total.arrivals += record.arrivals
            total.reruns += record.reruns
            total.local_actions += record.local_actions
            total.errors += record.errors
            total.peak_bytes = max(total.peak_bytes, record.peak_bytes)
            after.append(f"{memory(server) / 2**20:.0f}")
        yield row(f"Ten waves of 60 (MiB after each: {', '.join(after)})", total, refits())


SCENARIOS: dict[str, Callable[[], Iterator[Row]]] = {
    "60": partial(classes, 60),
    "100": partial(classes, 100),
    "photos": photos,
    "experiments": experiments,
    "waves": waves,
}

if __name__ == "__main__":
    surveyed()  # before any scenario has a server running
    table(HEAD, (row for name in sys.argv[1:] or SCENARIOS for row in SCENARIOS[name]()))
