"""Time `fit` against scikit-learn's `PCA().fit`, with all components."""

import numpy as np
from sklearn.decomposition import PCA

from benchmarks.report import table, take_turns
from pca_core import InputError, fit, load_dataset


def compare(name: str) -> list[str]:
    try:
        images = load_dataset(name).images
    except InputError:
        return [name, "not on this machine"]
    rows = images.reshape(len(images), -1)
    model = fit(images)
    reference = PCA().fit(rows)
    gap = np.abs(model.eigenfaces.reshape(model.rank, -1) - reference.components_[: model.rank])
    ours, theirs = take_turns(9, lambda: fit(images), lambda: PCA().fit(rows))
    times = [f"{1000 * seconds:.0f} ms" for seconds in (ours, theirs)]
    return [name, *times, f"{theirs / ours:.1f}", f"{gap.max():.0e}"]


if __name__ == "__main__":
    head = ["Set", "fit", "PCA().fit", "Times faster", "Largest difference in an eigenface"]
    table(head, map(compare, ["orl", "yale"]))
