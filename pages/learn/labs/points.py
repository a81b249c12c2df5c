"""These labs use simulated points in the plane. The browser does all that follows a finger."""

from collections.abc import Callable

from pages.browser.parts import lab
from pages.learn.labs import Lab
from pca_core.arrays import Floats
from pca_core.lesson.chapters import Step
from pca_core.lesson.clouds import cloud

LOOSE = cloud(12, (6, 0.9), degrees=25, seed=698).round(1)
SLIDING = cloud(40, (1.6, 0.12), degrees=150, seed=1)
FIXED = cloud(90, (2.4, 0.5), degrees=25, seed=2)


def _on(points: Floats) -> Callable[..., Lab]:
    def on_points(step: Step, *_: object) -> Lab:
        rows = points.round(6).tolist()
        part = lab(step.key, [f"learn/{step.key}"], points=rows, formula=step.formula)
        return [part], {"count": len(points)}

    return on_points


LABS = {
    "best-line": _on(LOOSE),
    "two-bases": _on(LOOSE),
    "regression": _on(LOOSE),
    "off-centre": _on(SLIDING),
    "stretch": _on(FIXED),
    "peak": _on(FIXED),
    "new-axes": _on(FIXED),
}
