"""`diagnose` on all of `orl`, against `fit`: when all is right, and when it must try everything."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pca_core import diagnose, fit, load_dataset

TURNS = 3


def seconds(call: Callable[[], object]) -> float:
    times = []
    for _ in range(TURNS):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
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
