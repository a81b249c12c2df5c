"""Time `diagnose` against `fit`, and the marking of a class against one submission."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from pca_core import diagnose, fit, load_dataset
from pca_core.diagnosis import practice
from pca_core.diagnosis.method import Procedure
from pca_core.diagnosis.mistakes import MISTAKES

TURNS = 3
SUBMISSIONS = 30


def seconds(call: Callable[[], object]) -> float:
    times = []
    for _ in range(TURNS):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def save(path: Path, method: Procedure) -> None:
    run = practice.practice_run(method)
    V = run.eigenfaces(practice.K)
    arrays = {"images": run.X, "mean": run.mean, "eigenfaces": V, "variances": run.variances}
    if V.shape[1] == run.X.shape[1]:
        arrays |= {"weights": run.weights(V), "rebuilt": run.rebuilt(V)}
    np.savez(path, allow_pickle=False, **arrays)


def marking() -> None:
    """Time the command on a class in which two of three have made one of the known mistakes."""
    ways = [way for mistake in MISTAKES.values() for way in mistake.ways[:2]]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        save(solution := folder / "solution.npz", Procedure())
        for place in range(SUBMISSIONS):
            save(folder / f"{place}.npz", ways[place % len(ways)] if place % 3 else Procedure())

        def mark(path: Path) -> float:
            command = [sys.executable, "-m", "pca_core", "--diagnose", path, "--against", solution]
            return seconds(partial(subprocess.run, command, capture_output=True))

        one, everybody = mark(folder / "0.npz"), mark(folder)
    print(f"{SUBMISSIONS} submissions: {everybody:.1f} s, {everybody / one:.1f} times one alone")


def main() -> None:
    marking()
    images = load_dataset("orl").images
    model = fit(images)
    weights = model.project(images)
    right = {
        "mean": model.mean,
        "eigenfaces": model.eigenfaces,
        "variances": model.variances,
        "weights": weights,
        "rebuilt": model.reconstruct(weights),
    }
    other = fit(images[:360])
    cases: dict[str, dict[str, Any]] = {
        "all five arrays, right": right,
        "eigenfaces of other images": {"eigenfaces": other.eigenfaces},
        "variances of other images": {"variances": other.variances},
        "weights from other images": {"weights": other.project(images)},
        "reconstructions from other images": {"rebuilt": other.reconstruct(other.project(images))},
    }
    fitting = seconds(partial(fit, images))
    print(f"fit: {fitting:.3f} s")
    for name, arrays in cases.items():
        for kind, given in {"stack": images, "matrix": np.reshape(images, (400, -1))}.items():
            taken = seconds(partial(diagnose, given, **arrays))
            found = ", ".join(diagnose(given, **arrays).mistakes) or "ok"
            print(f"{name}, as a {kind}: {taken:.2f} s, {taken / fitting:.1f} times fit ({found})")


if __name__ == "__main__":
    main()
