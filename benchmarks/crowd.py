"""Run many simulated visitors at once, and watch what the server uses meanwhile."""

import math
import random
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field

import psutil

from scripts.driving import Server
from scripts.visitor import Visitor

PAUSE_SECONDS = 3


@dataclass(frozen=True)
class Role:
    link: str
    files: Sequence[str] = ()  # that a browser fetches for it
    changes_controls: bool = True
    local_controls: int = 0  # parts with controls, which the browser answers by itself
    photo_after: float = math.inf  # seconds from arriving to choosing a photo
    photo_files: Sequence[str] = ()  # that a browser then fetches


@dataclass
class Record:
    arrivals: list[float] = field(default_factory=list)  # seconds to the page and its files
    reruns: list[float] = field(default_factory=list)
    local_actions: int = 0
    errors: list[str] = field(default_factory=list)
    peak_bytes: int = 0


def gather(
    server: Server, roles: Sequence[Role], seconds: float, *others: Callable[[Record], None]
) -> Record:
    """Let a crowd of visitors arrive at once and act every few seconds, while `others` run too."""
    record = Record()
    with _watching(server, record), ThreadPoolExecutor(len(roles) + len(others)) as pool:
        jobs = [pool.submit(_act, server, *pair, seconds, record) for pair in enumerate(roles)]
        jobs += [pool.submit(other, record) for other in others]
    record.errors += [repr(error) for job in jobs if (error := job.exception())]
    return record


def _act(server: Server, seed: int, role: Role, seconds: float, record: Record) -> None:
    rng = random.Random(seed)
    start = time.monotonic()
    with closing(Visitor(server.url, role.link)) as visitor:
        visitor.rerun()
        visitor.fetch(role.files)
        record.arrivals.append(time.monotonic() - start)
        due = time.monotonic() + rng.uniform(0, PAUSE_SECONDS)
        end = due + seconds
        photo_due = time.monotonic() + role.photo_after
        while due < end:
            time.sleep(max(0, due - time.monotonic()))
            if due > photo_due:
                photo_due = math.inf
                record.reruns.append(visitor.send("link", "photo", {"exists": True}))
                visitor.fetch(role.photo_files)
            elif (
                rng.random() * (role.local_controls + len(visitor.controls())) < role.local_controls
            ):
                # The most that such an action asks of the server is another face's file.
                faces = [path for path in role.files if path.endswith("/face-0.json")]
                visitor.fetch(path.replace("-0.", f"-{rng.randrange(400)}.") for path in faces[:1])
                record.local_actions += 1
            else:
                if role.changes_controls:
                    visitor.change_something(rng)
                record.reruns.append(visitor.rerun())
            due = max(due + PAUSE_SECONDS, time.monotonic())
        record.errors += visitor.errors


def memory(server: Server) -> int:
    """Return the resident memory of the server and its worker, in bytes."""
    total = 0
    for process in _processes(server):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


def wait_until_idle(server: Server) -> float:
    """Wait until the server is idle, and return the seconds that it took."""
    start = time.monotonic()
    while time.monotonic() - start < 120:
        processes = _processes(server)
        before = sum(sum(process.cpu_times()[:2]) for process in processes)
        time.sleep(1)
        if sum(sum(process.cpu_times()[:2]) for process in processes) - before < 0.05:
            break
    return time.monotonic() - start - 1


def _processes(server: Server) -> list[psutil.Process]:
    main = psutil.Process(server.process.pid)
    return [main, *main.children(recursive=True)]


@contextmanager
def _watching(server: Server, record: Record) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        while not done.wait(0.2):
            record.peak_bytes = max(record.peak_bytes, memory(server))

    threading.Thread(target=watch).start()
    try:
        yield
    finally:
        done.set()
