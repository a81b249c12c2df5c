"""Time every set up to its first picture's files, at first and again after a restart."""

import os
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.report import table
from pages.browser import set_files
from pages.server import files_of_sets
from pca_core.datasets import BUILT_IN, cached_dataset, is_here
from pca_core.datasets.reduced import reduced
from pca_core.runtime.paths import data_folder


def seconds_to_open(name: str, height: int, folder: str) -> float:
    os.environ["EIGENFACES_DATA"] = folder
    start = time.perf_counter()
    dataset = reduced(name, height) if height else cached_dataset(name)
    set_files.warm_up(dataset)
    for kind in ("basis.bin", "face.json"):
        files_of_sets.file(dataset, kind)
    return time.perf_counter() - start


def rows() -> Iterator[list[str]]:
    """Yield the timings for each set.

    All sets share one data folder, so that the last column shows what pruning leaves.
    """
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes,
    ):
        for file in data_folder().iterdir():
            if not file.name.startswith("prepared-"):
                Path(folder, file.name).symlink_to(file.resolve())
        for name in filter(is_here, BUILT_IN):
            for height in BUILT_IN[name].reduced_heights or [0]:
                first = processes.submit(seconds_to_open, name, height, folder).result()
                again = processes.submit(seconds_to_open, name, height, folder).result()
                size = sum(file.stat().st_size for file in Path(folder).glob("prepared-*"))
                title = f"{name}, {height} high" if height else name
                yield [title, f"{first:.1f} s", f"{again:.2f} s", f"{size / 1e6:.0f} MB"]


if __name__ == "__main__":
    table(["Set", "First", "After a restart", "Kept so far"], rows())
