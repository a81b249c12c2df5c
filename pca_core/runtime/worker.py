"""Run heavy work, one job at a time, in a process that gives way to everything else.

In a visitor's thread it would hold Python's lock and stall the whole class. Without `enable`, as
in a script or a test, jobs simply run where they are called.
"""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

IDLE_SECONDS = 600  # after which the process ends, and its memory is free again
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

_enabled = threading.Event()


def enable() -> None:
    _enabled.set()


def run(
    job: Callable[Parameters, Result], *args: Parameters.args, **kwargs: Parameters.kwargs
) -> Result:
    """Wait for the job's turn and its result. Arguments travel through a pipe, never a file."""
    if not _enabled.is_set():
        return job(*args, **kwargs)
    return _executor().submit(job, *args, **kwargs).result()


def wake() -> None:
    """Start the process ahead of its first job."""
    if _enabled.is_set():
        _executor().submit(int)


def stop() -> None:
    """Stop the worker. Otherwise Python would warn at exit about the locks that it shared."""
    if _enabled.is_set():
        _enabled.clear()
        _executor().shutdown(kill_workers=True)


@contextmanager
def second_process() -> Iterator[Executor]:
    """Yield a second process, for a command with work for two cores.

    It starts with its first job.
    """
    from joblib.externals.loky import ProcessPoolExecutor

    executor = ProcessPoolExecutor(1, initializer=_end_with_the_parent, env=ONE_THREAD)
    try:
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


def _executor() -> Any:
    # Unlike multiprocessing, loky does not run the main script again, and replaces a dead worker.
    from joblib.externals.loky import get_reusable_executor

    return get_reusable_executor(1, timeout=IDLE_SECONDS, initializer=_give_way, env=ONE_THREAD)


def _end_with_the_parent() -> None:
    import psutil

    def watch() -> None:
        psutil.Process(os.getppid()).wait()
        psutil.Process().kill()

    threading.Thread(target=watch, daemon=True).start()


def _give_way() -> None:
    import psutil

    _end_with_the_parent()
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    import sklearn.decomposition
    import sklearn.manifold  # noqa: F401 (loaded now, for the first job's sake)
