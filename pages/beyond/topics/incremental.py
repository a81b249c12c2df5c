"""This topic fits eigenfaces batch by batch, and compares them with a single fit."""

from pages.beyond import figures
from pages.beyond.figures import WORKING, sides
from pages.browser.naming import worded
from pages.view.blocks import Box, View, html
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.beyond import incremental, sample
from pca_core.beyond.sample import on_sample

LEAD = "When the images do not fit in memory, feed them in **batches** and forget each one."
CLOSE = 2  # degrees


def view(dataset: Dataset, choices: Choices) -> View:
    carried = choices.steps("Components carried along", "carried", (5, 10, 20, 40), 20)
    count = len(incremental.batch_ends(len(sample.sample(dataset).images), int(carried.value)))
    fed = choices.slider("Batches fed", "batches", 1, count, min(3, count))
    yield controls(choices, Box([fed] if count > 1 else []), carried)
    yield WORKING
    growth = on_sample(incremental.grow, dataset, int(carried.value))
    last = fed.value - 1

    pictures = html(
        figures.eigenface_row("In batches", growth.eigenfaces[last])
        + figures.eigenface_row("All at once", growth.full)
        + figures.eigenface_key(growth.full)
    )
    angles = figures.pairs(growth.seen, growth.angles)
    titles = ["Images seen", "Largest angle (degrees)"]
    plot = figures.curves("growth", {"In batches": angles}, titles, size=1, marks=[angles[last]])
    yield sides(
        (f"After {growth.seen[last]} images", f"{growth.angles[last]:.1f}° off", [pictures]),
        ("After the last batch", f"{growth.angles[-1]:.1f}° off", [plot]),
    )
    ending = (
        "end **very near** those of the full fit"
        if growth.angles[-1] < CLOSE
        else "end **some way from** those of the full fit, because some components are dropped "
        "after each batch"
    )
    advice = "**Feed more batches.**" if fed.value < count else "**Every batch is in.**"
    text = (
        f"{advice} With {growth.carried} components kept between batches, the first "
        f"{incremental.SHOWN} eigenfaces {ending}. Keeping all of them would be exact."
    )
    yield finding(worded(dataset, text))
    yield figures.about_sample(dataset)
