"""This topic repairs a noisy or partly covered face with eigenfaces."""

import numpy as np

from pages.beyond import figures
from pages.beyond.figures import WORKING, judged
from pages.browser.naming import worded
from pages.view.blocks import Columns, View, caption, html
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.beyond import repair, sample
from pca_core.beyond.sample import on_sample

LEAD = (
    "Eigenvectors describe what is usual, so they can **repair** a picture from outside the "
    "training set."
)
DAMAGE = {
    "eyes": "A bar across",
    "mouth": "A patch below",
    "half": "Half covered",
    "20": "Light noise",
    "40": "Noise",
    "80": "Heavy noise",
}
EXAMPLES = 10


def view(dataset: Dataset, choices: Choices) -> View:
    harm = choices.select("Damage", "harm", DAMAGE)
    example = choices.slider("Example", "example", 1, EXAMPLES, 1)
    yield controls(choices, harm, example)
    yield WORKING
    place = (example.value - 1) * len(sample.sample(dataset).images) // EXAMPLES
    noise, cover = (int(harm.value), None) if harm.value.isdecimal() else (0, harm.value)
    result = on_sample(repair.repair, dataset, place, noise, cover)

    projected, fitted = result.projected, result.fitted
    lines = {"Projected": figures.pairs(result.ks, projected.errors)}
    shown = {
        "Clean": result.clean,
        f"Damaged: error {result.damage:.1f}": result.damaged,
        f"Projected, k = {result.ks[-1]}: error {projected.errors[-1]:.1f}": result.with_all,
        f"Projected, best k = {projected.k}: error {min(projected.errors):.1f}": projected.image,
    }
    if fitted:
        lines["Fitted to what is visible"] = figures.pairs(
            result.ks, np.minimum(fitted.errors, 255)
        )
        shown[f"Fitted, best k = {fitted.k}: error {min(fitted.errors):.1f}"] = fitted.image
    lines["Not mended"] = figures.pairs([0, result.ks[-1]], [result.damage] * 2)

    pictures = html(figures.pictures(np.array(list(shown.values())), list(shown), "wrapped"))
    plot = figures.curves(
        "mending", lines, ["k", worded(dataset, "Error (grey levels)")], aspect=1.5, size=1
    )
    yield Columns([[pictures], [plot]], (1.6, 1), align="center")
    yield finding(_finding(result))
    text = "Errors are over the damaged pixels. The best k is chosen by looking at the clean face."
    yield caption(worded(dataset, text))
    yield figures.about_sample(dataset)


def _finding(result: repair.Repair) -> str:
    least = min(result.projected.errors)
    if result.fitted:
        words = ("**fills the gap better**", "**does about as well** here", "**does worse** here")
        return (
            "Projection treats the black cover as part of the picture. Fitting the weights to the "
            f"visible pixels alone {judged(min(result.fitted.errors), least, *words, 0.5)}."
        )
    if result.projected.k < result.ks[-1]:
        rest = f"Past k = {result.projected.k}, more components bring back more noise than detail."
    else:
        rest = "With noise this light, every component is still worth keeping."
    kept = f"{result.projected.k:,} of the {result.clean.size:,} directions"
    return judged(
        least,
        result.damage,
        f"Noise spreads over all directions, so keeping {kept} **removes part of it**. {rest}",
        "Projection **hardly changes the error** here: it loses detail along with the noise.",
        "Projection **makes it worse** here: it loses more detail than it removes noise.",
        0.5,
    )
