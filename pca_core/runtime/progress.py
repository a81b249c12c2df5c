"""Report the progress of slow work that lies behind a cache, where no argument reaches."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Told how many are done, and of how many.
Progress = Callable[[int, int], object]

_listener = ContextVar[Progress | None]("listener", default=None)


@contextmanager
def told(listener: Progress) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(done: int, total: int) -> None:
    if listener := _listener.get():
        listener(done, total)
