import time


def eventually(condition, seconds=20, sleep=time.sleep):
    """Whether the condition comes true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        sleep(0.1)
    return True
