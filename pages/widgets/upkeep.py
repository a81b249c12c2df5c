"""What the server does between visitors."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pages.widgets import network, private
from pages.widgets.live import payloads
from pca_core import worker
from pca_core.cache import cached_dataset

SWEEP_SECONDS = 20


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    network.stop_look_ups()
    worker.enable()
    threading.Thread(target=_warm_up, daemon=True).start()
    sweeper = asyncio.create_task(_sweep_forever())
    yield
    sweeper.cancel()


def _warm_up() -> None:
    """Prepare the first picture while the browser is still starting."""
    payloads.manifest(cached_dataset("orl"))
    worker.wake()


async def _sweep_forever() -> None:
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        private.sweep()
