"""Labs on the Gram matrix: what it saves, and that it gives the same eigenfaces."""

from pages.browser.naming import in_bytes, worded
from pages.learn.labs import Lab
from pages.shared import inline
from pages.shared.blocks import Block, Box, Button, Columns, Score, html
from pages.shared.choices import Choices
from pca_core import Dataset
from pca_core.datasets import BUILT_IN
from pca_core.images.colours import eigenface_limit
from pca_core.lesson import faces, solvers
from pca_core.lesson.chapters import Step
from pca_core.runtime.cache import shared

SIZES = {"pictures": "Pictures, n", "height": "Height", "width": "Width"}
LARGEST = (10_000_000, 20_000, 20_000)
SHOWN, DRAWS = 4, 20


def calculator(_step: Step, dataset: Dataset, choices: Choices) -> Lab:
    yale = BUILT_IN["yale"].shape
    fields = [
        choices.slider(label, name, 1, largest, start, typed=True)
        for (name, label), largest, start in zip(SIZES.items(), LARGEST, yale, strict=True)
    ]
    colour = choices.toggle("In colour", "channels")
    presets = {"Yale": yale, "This set": dataset.images.shape, "MNIST": BUILT_IN["mnist"].shape}

    def preset(title: str, shape: tuple[int, ...]) -> Button:
        sizes = dict(zip(SIZES, map(str, shape[:3]), strict=True))
        return Button(title, sizes | {"channels": f"{len(shape) == 4:d}"})

    buttons: list[Block] = [*(preset(*pair) for pair in presets.items()), colour]

    n, d = fields[0].value, fields[1].value * fields[2].value * (3 if colour.value else 1)
    covariance = Score(f"Covariance, {d:,} × {d:,}", in_bytes(solvers.matrix_bytes(d)))
    gram = Score(f"Gram, {n:,} × {n:,}", in_bytes(solvers.matrix_bytes(n)))
    ratio = solvers.matrix_bytes(max(n, d)) / solvers.matrix_bytes(min(n, d))
    larger = "covariance" if d > n else "Gram"
    verdict = f"The {larger} matrix is **{ratio:,.{0 if ratio >= 10 else 2}f} times** as large."
    blocks: list[Block] = [
        Columns([[field] for field in fields], gap="small"),
        Box(buttons, row="center"),
        Columns([[covariance], [gram]], gap="small", border=True),
        verdict if n != d else "They are the same size.",
    ]
    return blocks, {
        "yale_n": yale[0],
        "yale_d": yale[1] * yale[2],
        "yale_covariance": in_bytes(solvers.matrix_bytes(yale[1] * yale[2])),
        "yale_gram": in_bytes(solvers.matrix_bytes(yale[0])),
    }


def three_routes(_step: Step, dataset: Dataset, choices: Choices) -> Lab:
    small = faces.small(dataset)
    most = min(100, len(small.images))
    count = choices.slider(worded(dataset, "Faces"), "drawn", 8, most, min(40, most))
    choices.keep("draw", draw := choices.recall_number("draw", DRAWS - 1, 0), 0)
    others = Button("Draw others", {"draw": str((draw + 1) % DRAWS)})

    outcomes, limit = _outcomes(dataset, count.value, draw), eigenface_limit(small.model.eigenfaces)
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
