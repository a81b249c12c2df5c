"""This topic compares PCA with kernel PCA on data that lies on curves."""

from pages.beyond import figures
from pages.beyond.figures import WORKING, Side, judged, sides
from pages.browser.naming import worded
from pages.view import charts, inline
from pages.view.blocks import View, html
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.beyond import curved
from pca_core.beyond.sample import on_sample

LEAD = "PCA finds **straight** directions. Kernel PCA uses the similarities between points."
KERNELS = {"rbf": "Gaussian", "poly": "Quadratic"}
WIDTHS = (0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 2, 4)


def view(dataset: Dataset, choices: Choices) -> View:
    shapes = {"rings": "Two rings", "turning": worded(dataset, "A turning face")}
    shape = choices.select("Data", "shape", shapes)
    kernel = choices.select("Kernel", "kernel", KERNELS)
    width = choices.steps("Width", "reach", WIDTHS, 0.4)
    yield controls(choices, shape, kernel, width)
    yield WORKING
    rings = shape.value == "rings"
    if rings:
        choices.credit = ""
    result = on_sample(
        curved.rings if rings else curved.turning, dataset, kernel.value, width.value
    )

    def side(name: str, flat: curved.Embedding) -> Side:
        sorted_ = f"a line sorts {100 * flat.separated:.0f} %"
        titles = ["Weight 1", "Weight 2"]
        groups = result.groups.tolist()
        label = "The first two weights"
        plot = figures.scatter(f"curved-{name}", label, flat.points, titles=titles, groups=groups)
        return name, sorted_ if rings else f"{flat.needed} components for 95 %", [plot]

    yield sides(side("PCA", result.plain), side("Kernel PCA", result.kernel))
    yield finding(_rings(result) if rings else _turning(result))
    if result.examples is not None:
        yield html(
            inline.row([_keyed(*pair) for pair in enumerate(result.examples)], "figures low")
        )


def _keyed(group: int, image: Floats) -> str:
    """Return HTML for a picture above the marker that it has in the plots."""
    glyph = figures.GLYPHS[group % len(figures.GLYPHS)]
    mark = f'<span style="color: {charts.COLOURS[group]}">{glyph}</span>'
    return f"<figure>{inline.levels(image, 'A turned picture')}{mark}</figure>"


def _rings(result: curved.Curved) -> str:
    start = "PCA can only rotate these simulated rings, so no straight line separates them."
    if result.kernel.separated > 0.95:
        return f"{start} After kernel PCA, **a line does**. Now change the width."
    if result.kernel.separated > 0.75:
        return f"{start} After kernel PCA, a line **separates most of them**. Try another width."
    return (
        f"{start} With this kernel and width, the first two weights **do not separate them "
        "either**. The width sets how near two points must be to count as alike."
    )


def _turning(result: curved.Curved) -> str:
    words = ("**needs fewer**", "**needs about as many**", "**needs even more**")
    text = (
        f"One number, the angle, describes all {curved.TURNS} pictures. Yet to hold 95 % of the "
        f"variance of their loop, PCA needs {result.plain.needed} straight directions. In its own "
        f"space, kernel PCA {judged(result.kernel.needed, result.plain.needed, *words, 1)}."
    )
    for name, flat in (("PCA", result.plain), ("kernel PCA", result.kernel)):
        if flat.folded > 0.5:
            text += (
                f" The first two weights of {name} cannot tell up from down, so most pictures "
                "land at the same place as their upside-down copies."
            )
    return text
