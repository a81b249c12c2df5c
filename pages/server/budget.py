"""Limit the memory that visitors' files take: on their way in, while waiting, and when kept."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from pages.server import network, session_store, streamlit_internals
from pca_core import InputError
from pca_core.runtime import hosting
from pca_core.runtime.cache import size_in_bytes

MB = 2**20
ALONE_BYTES = 3072 * MB
CLASS_BYTES = 1024 * MB
VISITORS_SHARE = 4  # on a network, one visitor may take a quarter

_reserved = Counter[str]()  # by session
_lock = threading.RLock()


def for_all() -> int:
    usual = ALONE_BYTES if network.is_local_visitor() else CLASS_BYTES
    return hosting.options.upload_bytes or usual


def for_each() -> int:
    return for_all() // (1 if network.is_local_visitor() else VISITORS_SHARE)


def check(more: int, session: str | None = None) -> None:
    """Refuse so many more bytes for a visitor, by default this one, if they do not fit."""
    with _lock:
        used = _reserved + Counter(session_store.sizes())
        used.update(streamlit_internals.waiting_bytes())
    own = used[session or streamlit_internals.session()]
    if own + more > for_each():
        raise InputError(
            f"That needs {_in_mb(more)} of memory. Each visitor has {_in_mb(for_each())} here, and "
            f"you are using {_in_mb(own)}. Use something smaller, or forget what you gave before."
        )
    if used.total() + more > for_all():
        raise InputError(
            f"The app’s memory for uploads, {_in_mb(for_all())} for all visitors together, has no "
            f"room for {_in_mb(more)} more. Try again in a moment, or with something smaller."
        )


@contextmanager
def reserved(more: int, session: str | None = None) -> Iterator[None]:
    """Hold room during some work, so that two visitors cannot both take the last of it."""
    session = session or streamlit_internals.session()
    with _lock:
        check(more, session)
        _reserved[session] += more
    try:
        yield
    finally:
        with _lock:
            _reserved[session] -= more
            if not _reserved[session]:
                del _reserved[session]


def admit(name: str, thing: object) -> None:
    """Put a thing in the visitor's store, or refuse it and leave the last one of that name."""
    store = session_store.own()
    size = size_in_bytes(thing)
    with _lock:
        if size > store.size_of(name):
            check(size - store.size_of(name))
        store.things[name], store.sizes[name] = thing, size


def _in_mb(count: int) -> str:
    return f"{count / MB:,.{0 if count >= 10 * MB else 1}f} MB"
