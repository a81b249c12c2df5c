"""Time and memory of large fits, beside scikit-learn, and of loading many photos."""

import io
import multiprocessing
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from threading import Event, Thread

import numpy as np
import psutil
from PIL import Image
from sklearn.decomposition import PCA

from benchmarks.report import table
from pca_core import InputError, fit, load_dataset
from pca_core.arrays import Pixels

PHOTO_SIZE = (1500, 2000)  # width and height


def cost(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds, and the most megabytes on top of the start, in a process of its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure, work).result()


def _measure(work: Callable[[], object]) -> tuple[float, float]:
    PCA().fit(np.eye(50))  # starts the libraries' threads
    time.sleep(0.3)
    memory = psutil.Process().memory_info
    done = Event()
    readings = [memory().rss]

    def watch() -> None:
        while not done.wait(0.005):
            readings.append(memory().rss)

    Thread(target=watch).start()
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    readings.append(memory().rss)
    done.set()
    del result
    return seconds, (max(readings) - readings[0]) / 1e6


def shifted_orl() -> Pixels:
    """4,000 different images: ORL at ten shifts."""
    images = load_dataset("orl").images
    shifts = [(down, right) for down in (0, 3) for right in (-4, -2, 0, 2, 4)]
    return np.concatenate([np.roll(images, shift, (1, 2)) for shift in shifts])


def compare_fits(name: str, load: Callable[[], Pixels], rounds: int) -> list[str]:
    try:
        images = load()
    except InputError:
        return [name, "not on this machine"]
    contenders = partial(fit, images), partial(PCA().fit, images.reshape(len(images), -1))
    ours, theirs = np.median([[cost(work) for work in contenders] for _ in range(rounds)], axis=0)
    costs = [f"{seconds:.2f} s, {megabytes:,.0f} MB" for seconds, megabytes in (ours, theirs)]
    return [name, *costs, f"{theirs[0] / ours[0]:.1f}", f"{ours[1] / theirs[1]:.2f}"]


def compare_loads() -> list[list[str]]:
    jpegs = []
    for face in load_dataset("orl").images[:150]:
        Image.fromarray(face).convert("RGB").resize(PHOTO_SIZE).save(jpeg := io.BytesIO(), "JPEG")
        jpegs.append(jpeg.getvalue())
    rows, times = [], []
    with tempfile.TemporaryDirectory() as folder:
        for count in (150, 1500):
            path = Path(folder, f"{count}.zip")
            with zipfile.ZipFile(path, "w") as archive:
                for i in range(count):
                    archive.writestr(f"person{i // 5}/{i}.jpg", jpegs[i % len(jpegs)])
            seconds, megabytes = cost(partial(load_dataset, path))
            times.append(seconds)
            in_full = count * np.prod(PHOTO_SIZE) / 1e6
            sizes = [f"{size:,.0f} MB" for size in (megabytes, in_full)]
            rows.append([f"{count:,}", f"{seconds:.1f} s", f"{seconds / times[0]:.1f}", *sizes])
    return rows


if __name__ == "__main__":
    cases = [
        ("400 of 112 × 92", lambda: load_dataset("orl").images, 3),
        ("4,000 of 112 × 92", shifted_orl, 1),
        ("`mnist`", lambda: load_dataset("mnist").images, 3),
    ]
    head = ["Images", "fit", "PCA().fit", "Times faster", "Share of the memory"]
    table(head, (compare_fits(*case) for case in cases))
    table(["Photos", "Time", "Ratio", "Peak memory", "Their grey pixels"], compare_loads())
