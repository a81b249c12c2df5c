"""Opening a table of 5,000 x 4,096 pixels, beside `pandas.read_csv` on the same file."""

import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas

from benchmarks.report import table, take_turns
from pca_core import load_dataset
from pca_core.images.resize import shrink_pixels


def peak_megabytes(job: Callable[[], object]) -> str:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 2**20:.0f} MB"


def row(path: Path, title: str, values: np.typing.NDArray[np.generic], form: str) -> list[str]:
    np.savetxt(path, values, form, ",")
    jobs = (lambda: load_dataset(path), lambda: pandas.read_csv(path, header=None))
    ours, theirs = take_turns(3, *jobs)
    times = [f"{ours:.1f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}"]
    return [f"{title}, {path.stat().st_size / 2**20:.0f} MB", *times, *map(peak_megabytes, jobs)]


if __name__ == "__main__":
    pixels = shrink_pixels(load_dataset("orl").images, (64, 64)).reshape(400, -1)[
        np.arange(5000) % 400
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "faces.csv")
        rows = [
            row(file, "Whole numbers", pixels, "%d"),
            row(file, "Decimals", pixels / 255, "%.6f"),
        ]
    table(["Table", "load_dataset", "read_csv", "Ratio", "Memory", "read_csv's"], rows)
