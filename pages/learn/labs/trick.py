"""These labs show what the Gram matrix saves, and that it gives the same eigenfaces."""

from pages.browser.naming import in_bytes, worded
from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.view import inline
from pages.view.blocks import Box, Button, html
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.datasets import BUILT_IN
from pca_core.images.colours import eigenface_limit
from pca_core.lesson import faces, solvers
from pca_core.lesson.chapters import Step
from pca_core.runtime.cache import shared

LARGEST = {"pictures": 10_000_000, "height": 20_000, "width": 20_000, "channels": 1}
SHOWN = 4
DRAWS = 20


def calculator(step: Step, dataset: Dataset, choices: Choices) -> Lab:
    yale = BUILT_IN["yale"].shape
    shapes = {"Yale": yale, "This set": dataset.images.shape, "MNIST": BUILT_IN["mnist"].shape}
    presets = {
        title: dict(zip(LARGEST, (*shape[:3], len(shape) - 3), strict=True))
        for title, shape in shapes.items()
    }
    linked = {
        name: choices.linked_number(name, LARGEST[name], usual, lowest=min(usual, 1))
        for name, usual in presets["Yale"].items()
    }
    options = {"linked": linked, "largest": LARGEST, "bytesPerNumber": solvers.BYTES_PER_NUMBER}
    return [lab(step.key, ["learn/calculator"], None, presets=presets, **options)], {
        "yale_n": yale[0],
        "yale_d": yale[1] * yale[2],
        "yale_covariance": in_bytes(solvers.matrix_bytes(yale[1] * yale[2])),
        "yale_gram": in_bytes(solvers.matrix_bytes(yale[0])),
    }


def three_routes(_step: Step, dataset: Dataset, choices: Choices) -> Lab:
    small = faces.small(dataset)
    most = min(100, len(small.images))
    count = choices.slider(worded(dataset, "Faces"), "drawn", 8, most, min(40, most))
    choices.remember("draw", draw := choices.recall_number("draw", DRAWS - 1, 0), 0)
    others = Button("Draw others", {"draw": str((draw + 1) % DRAWS)})

    outcomes = _outcomes(dataset, count.value, draw)
    limit = eigenface_limit(small.model.eigenfaces)
    rows = [
        inline.row([f"<b>{name}</b>", *_figures(name, outcome, limit)], "figures routes")
        for name, outcome in outcomes.items()
    ]
    pictures = html("".join(rows) + inline.colour_bar(limit, "Red is positive, blue negative."))
    _, h, w = small.images.shape
    digit, power = f"{solvers.largest_difference(outcomes):.0e}".split("e")
    return [Box([count, others], row="bottom", gap="medium"), pictures], {
        "small_h": h,
        "small_w": w,
        "difference": f"{digit} \\times 10^{{{int(power)}}}",
        **{name.lower(): 1000 * outcome.seconds for name, outcome in outcomes.items()},
    }


def _figures(name: str, outcome: solvers.Outcome, limit: float) -> list[str]:
    return [
        inline.captioned(
            inline.with_sign(eigenface, limit, f"Eigenvector {i + 1} by the {name} route"),
            f"{outcome.eigenvalues[i]:,.1f}",
        )
        for i, eigenface in enumerate(outcome.eigenfaces)
    ]


@shared.remember
def _outcomes(dataset: Dataset, count: int, draw: int) -> dict[str, solvers.Outcome]:
    return solvers.take_all(solvers.draw_distinct(faces.small(dataset).images, count, draw), SHOWN)


LABS = {"calculator": calculator, "routes": three_routes}
