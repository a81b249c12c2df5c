import asyncio
import time
from concurrent.futures import ThreadPoolExecutor


def eventually(condition, seconds=20, sleep=time.sleep):
    """Tell whether the condition comes true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        sleep(0.1)
    return True


def run_to_end(coroutine):
    """Run a coroutine in a new thread, because Playwright may have a loop in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, coroutine).result()
