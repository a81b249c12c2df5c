"""Run the server's own work, before the first visitor and between visitors."""

import asyncio
import ctypes
import gc
import logging
import platform
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

import threadpoolctl

from pages.server import budget, gzip_static, network, session_store, streamlit_internals
from pca_core.runtime import disk_cache, hosting, worker

SWEEP_SECONDS = 20
FIRST_PAGE_SECONDS = 3  # in which nothing else should want the processor
M_MMAP_THRESHOLD = -3  # from glibc's malloc.h
M_ARENA_MAX = -8  # likewise


@asynccontextmanager
async def lifespan(
    warm_up: Callable[[], None], for_a_class: Sequence[Callable[[], object]], _: object
) -> AsyncIterator[None]:
    """Set up the server and shut it down. The warm-ups fill the cache while the browser starts."""
    streamlit_internals.stop_look_ups()
    streamlit_internals.keep_uploads_off_the_disk()
    streamlit_internals.send_at_once()
    # What has been imported never goes, so the collector need not look at it again and again.
    gc.freeze()
    gc.enable()
    worker.enable()
    hosting.options.reserve = budget.reserved
    jobs: list[Callable[[], object]] = [warm_up, worker.wake, disk_cache.prune]
    if network.is_open():
        _share_the_machine()
        jobs += [gzip_static.compress, *for_a_class]
    else:
        jobs.insert(1, partial(time.sleep, FIRST_PAGE_SECONDS))
    threading.Thread(target=_do_in_turn, args=(jobs,), daemon=True).start()
    sweeper = asyncio.create_task(_sweep_forever())
    yield
    sweeper.cancel()
    worker.stop()


def _do_in_turn(jobs: Sequence[Callable[[], object]]) -> None:
    for job in jobs:
        job()


def _share_the_machine() -> None:
    import cv2

    # Helper threads speed up one visitor, but with many they only spin in each other's way.
    cv2.setNumThreads(1)
    threadpoolctl.threadpool_limits(1)
    if platform.libc_ver()[0] == "glibc":
        # It would keep every thread's largest arrays for later, which doubles the memory.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 2)
        libc.mallopt(M_MMAP_THRESHOLD, 2**21)


async def _sweep_forever() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        try:
            session_store.sweep()
        except Exception:
            logging.getLogger(__name__).exception("A sweep of departed visitors’ files failed.")
