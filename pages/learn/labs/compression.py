"""This lab shows how much room is saved by storing weights in place of pixels."""

from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.datasets import yale
from pca_core.lesson.chapters import Step
from pca_core.lesson.compression import Cost
from pca_core.runtime.fits import cached_model

STATIC_FACES = 10  # whose JPEGs a static site has room for


def saving(step: Step, dataset: Dataset, choices: Choices) -> Lab:
    n, d = len(dataset.images), dataset.images[0].size
    costs = [Cost(n, d, k) for k in range(cached_model(dataset).rank + 1)]
    rows = [
        [round(c.per_face, 1), round(c.apparent_saving, 5), round(c.real_saving, 5), c.pays_from]
        for c in costs
    ]
    faces = STATIC_FACES if choices.static else n
    parts = ["slider", "learn/compression"]
    part = lab(step.key, parts, dataset, faces=faces, d=d, costs=rows, formula=step.formula)

    whole = Cost(yale.COUNT, yale.SIZE[0] * yale.SIZE[1], yale.RANK)
    return [part], {
        "yale_n": whole.n,
        "yale_d": whole.d,
        "yale_k": whole.k,
        "yale_shared": whole.shared,
        "yale_apparent": 100 * whole.apparent_saving,
        "yale_real": 100 * whole.real_saving,
    }


LABS = {"saving": saving}
