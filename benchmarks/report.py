"""These helpers time a function, and print results as Markdown tables."""

import os
import platform
import time
from collections.abc import Callable, Iterable, Sequence
from statistics import median

# NumPy and SciPy each bring a pool of threads that spins for a while after its work.
SETTLE_SECONDS = 0.3


def take_turns(rounds: int, *contenders: Callable[[], object]) -> list[float]:
    """Return the median seconds of each task.

    The tasks take turns, so that a busy machine slows them alike.
    """
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, record in zip(contenders, times, strict=True):
            time.sleep(SETTLE_SECONDS)
            start = time.perf_counter()
            contender()
            record.append(time.perf_counter() - start)
    return [median(record) for record in times]


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("|", " | ".join(head), "|")
    print("|", " | ".join("---" for _ in head), "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
