"""Opening a large set for the first time, and after a restart, up to the first picture's files."""

import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.report import table
from pages.browser import set_files
from pages.server import payloads
from pca_core.datasets import BUILT_IN, cached_dataset, is_here
from pca_core.datasets.reduced import reduced
from pca_core.runtime.paths import data_folder


def seconds_to_open(name: str, folder: str) -> float:
    os.environ["EIGENFACES_DATA"] = folder
    start, heights = time.perf_counter(), BUILT_IN[name].reduced_heights
    dataset = reduced(name, heights[0]) if heights else cached_dataset(name)
    set_files.warm_up(dataset)
    for kind in ("basis.bin", "face.json"):
        payloads.file(dataset, kind)
    return time.perf_counter() - start


def compare(name: str) -> list[str]:
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes,
    ):
        for file in data_folder().iterdir():
            if not file.name.startswith("prepared-"):
                Path(folder, file.name).symlink_to(file.resolve())
        first, again = (processes.submit(seconds_to_open, name, folder).result() for _ in range(2))
        size = sum(file.stat().st_size for file in Path(folder).glob("prepared-*"))
    return [
        name,
        f"{first:.1f} s",
        f"{again:.2f} s",
        f"{again / first:.2f}",
        f"{size / 1e6:.0f} MB",
    ]


if __name__ == "__main__":
    names = filter(is_here, ("mnist", "yale-b", "london-aligned"))
    table(["Set", "First", "After a restart", "Share", "Kept"], map(compare, names))
