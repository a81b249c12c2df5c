"""What the server does before and between visitors."""

import asyncio
import ctypes
import logging
import platform
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import threadpoolctl

from pages.server import network, session_store, warm_up
from pca_core.runtime import worker

SWEEP_SECONDS = 20
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from glibc's malloc.h


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    network.stop_look_ups()
    worker.enable()
    if network.is_open():
        _share_the_machine()
    threading.Thread(target=warm_up.run, args=(network.is_open(),), daemon=True).start()
    sweeper = asyncio.create_task(_sweep_forever())
    yield
    sweeper.cancel()
    worker.stop()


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
