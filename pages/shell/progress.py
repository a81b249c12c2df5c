"""Show a progress bar for work that reports every step, however small."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from pca_core.runtime.progress import Progress, told

PAUSE_SECONDS = 0.15


@contextmanager
def progress_bar(text: str, unit: float = 1) -> Iterator[Progress]:
    """Show a progress bar. `text` has places for what is done and for the total, both in `unit`."""
    place = st.empty()
    last = 0.0

    def report(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last > PAUSE_SECONDS:
            last = time.monotonic()
            of = f"{total / unit:,.0f}" if total else "?"
            place.progress(done / total if total else 0, text.format(f"{done / unit:,.0f}", of))

    try:
        yield report
    finally:
        place.empty()


@contextmanager
def preparing() -> Iterator[None]:
    """Show the progress while a published set is read for the first time."""
    with progress_bar("Preparing the set, once: photo {} of {}") as report, told(report):
        yield
