"""Measure the recogniser's verdicts, the bench's speed, and leave-one-out accuracy."""

import time

import numpy as np
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from pca_core import Dataset, InputError, load_dataset
from pca_core.recognition import bench, splits
from pca_core.recognition.matching import Method
from studies.open_set import (
    GALLERIES,
    gallery_rates,
    open_set_rates,
    other_things,
    stranger_choices,
)

RATES = ("Enrolled are known", "Strangers are not", "Strangers are faces", "Things are not")


def three_answers(orl: Dataset) -> None:
    things = other_things()
    rates = 100 * np.array([open_set_rates(orl, choice, things) for choice in stranger_choices()])
    for name, (fixed, *drawn) in zip(RATES, rates.T, strict=True):
        spread = f"{min(drawn):.0f} to {max(drawn):.0f}, mean {np.mean(drawn):.0f}"
        print(f"{name}: {fixed:.0f} % with strangers 31-40; over ten draws {spread}")


def speed(orl: Dataset) -> None:
    split = splits.by_photo(orl)
    subjects = orl.labels["subject"]
    rows = orl.images.reshape(400, -1)
    start = time.perf_counter()
    ours = bench.trial(orl.images, subjects, split).curve(Method())
    middle = time.perf_counter()
    theirs = []
    for k in range(2, 101, 2):
        pipeline = make_pipeline(PCA(k, random_state=0), KNeighborsClassifier(1))
        pipeline.fit(rows[split.enrolled], subjects[split.enrolled])
        theirs.append(pipeline.score(rows[split.tested], subjects[split.tested]))
    fast = middle - start
    slow = time.perf_counter() - middle
    print(f"Curve: {fast:.2f} s for 100 values of k, against {slow:.1f} s for 50", end="")
    print(f" ({slow / fast:.0f} times); largest gap {np.abs(ours[1::2] - theirs).max():.1%}")


def leave_one_out(dataset: Dataset, published: dict[tuple[Method, int], int]) -> None:
    """Print the leave-one-out errors, with a new fit for each photo.

    Copies stay in the set, as they did for the reference figures.
    """
    n = len(dataset.images)
    errors = dict.fromkeys(published, 0)
    for left_out in np.eye(n, dtype=bool):
        split = splits.Split(~left_out, left_out)
        trial = bench.trial(dataset.images, dataset.labels["subject"], split)
        for method, k in published:
            errors[method, k] += trial.accuracy(method, k) == 0
    for (method, k), count in errors.items():
        print(
            f"{dataset.name}, k = {k}, {method}: {count} errors; reference {published[method, k]}"
        )


if __name__ == "__main__":
    faces = load_dataset("orl")
    three_answers(faces)
    for size in [(1, 5), (2, 1), (3, 1), (5, 1), *GALLERIES]:
        print(
            "{} people, {} each: {:.0%} known, {:.0%} refused".format(
                *size, *gallery_rates(faces, *size)
            )
        )
    speed(faces)
    leave_one_out(faces, {(Method(), 30): 7})
    try:
        references = {(Method(), 30): 37, (Method(skip=3), 30): 31, (Method(fisher=True), 50): 5}
        leave_one_out(load_dataset("yale"), references)
    except InputError as error:
        print(error)
