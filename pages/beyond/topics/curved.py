"""Curved data."""

import streamlit as st

from pages.browser.naming import worded
from pages.shared import charts, inline, panels, url_state
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.beyond import curved

LEAD = "PCA finds **straight** directions. Kernel PCA works on how alike the points are."
KERNELS = {"rbf": "Gaussian", "poly": "Quadratic"}
WIDTHS = (0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 2, 4)
GLYPHS = "●■◆▲✚"  # as in live/parts/beyond/plot.js


def show(dataset: Dataset) -> None:
    shapes = {"rings": "Two rings", "turning": worded(dataset, "A turning face")}
    with panels.controls("shape", "kernel", "reach"):
        shape = url_state.select("Data", "shape", shapes)
        kernel = url_state.select("Kernel", "kernel", KERNELS)
        width = url_state.steps("Width", "reach", WIDTHS, 0.4)
    result = panels.run(
        curved.rings if shape == "rings" else curved.turning, dataset, kernel, width
    )

    views = result.plain, result.kernel
    numbers = [
        f"a line sorts {100 * view.separated:.0f} %"
        if shape == "rings"
        else f"{view.needed} components for 95 %"
        for view in views
    ]
    columns = panels.sides(("PCA", numbers[0]), ("Kernel PCA", numbers[1]))
    for i, view in enumerate(views):
        with columns[i]:
            titles, groups = ["Weight 1", "Weight 2"], result.groups.tolist()
            label = "The first two weights"
            panels.scatter(f"curved-{i}", label, view.points, titles=titles, groups=groups)
    panels.finding(_rings(result) if shape == "rings" else _turning(result))
    if result.examples is not None:
        st.html(inline.row([_keyed(*pair) for pair in enumerate(result.examples)], "figures low"))


def _keyed(group: int, image: Floats) -> str:
    """A picture over the mark that it has in the plots."""
    mark = f'<span style="color: {charts.COLOURS[group]}">{GLYPHS[group % len(GLYPHS)]}</span>'
    return f"<figure>{inline.grey(image, 'A turned picture')}{mark}</figure>"


def _rings(result: curved.Curved) -> str:
    start = "PCA can only turn these made-up rings, so no straight line parts them."
    if result.kernel.separated > 0.95:
        return f"{start} After kernel PCA, **a line does**. Now change the width."
    return (
        f"{start} With this kernel and width, the first two weights **do not part them either**. "
        "The width sets how near two points must be to count as alike."
    )


def _turning(result: curved.Curved) -> str:
    helps = panels.is_lower(result.kernel.needed, result.plain.needed)
    return (
        f"One number, the angle, describes all {curved.TURNS} pictures. Yet their loop bends "
        f"through so many directions that PCA needs {result.plain.needed} for 95 % of the "
        "variance. "
        + (
            "In its own space, kernel PCA **needs fewer**."
            if helps
            else "Kernel PCA **does not straighten it**: a closed loop stays a loop."
        )
    )
