"""This topic times three ways to compute the first eigenfaces."""

import time

from pages.beyond import figures
from pages.beyond.figures import WORKING, judged, sides
from pages.view.blocks import Button, Columns, View, caption
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.beyond import solvers
from pca_core.beyond.sample import on_sample

LEAD = (
    f"There are three ways to compute the first {solvers.K} eigenvectors. One trades "
    "**exactness** for time."
)
ON_SERVER = "Timed on one core of the machine that runs this app, at low priority."
ON_EXPORT = "Timed on the machine that wrote this site."
FRESH_SECONDS = 5  # a class that presses the button together shares one measurement


def view(dataset: Dataset, choices: Choices) -> View:
    extra = choices.steps("Oversampling", "oversampling", (0, 2, 5, 10, 20, 40), 10)
    powers = choices.slider("Power iterations", "powers", 0, solvers.MOST_POWERS, 2)
    yield controls(
        choices,
        extra,
        powers,
        Button("Time them again", {} if choices.static else {"timed-at": "now"}),
    )
    if choices.latest.get("timed-at") == "now":
        choices.latest["timed-at"] = str(time.time() // FRESH_SECONDS)
    yield WORKING
    race = on_sample(solvers.race, dataset, int(extra.value), choices.latest.get("timed-at"))
    runs = {
        "Full SVD": race.svd,
        "Gram matrix": race.gram,
        "Randomized": race.randomized[powers.value],
    }
    exactness = [f"**{run.degrees:.2g}°** from the exact span." for run in runs.values()]
    exactness[0] = "This result is exact. The others are compared with it."
    times = [f"{1000 * run.seconds:,.0f} ms" for run in runs.values()]
    yield sides(*zip(runs, times, ([text] for text in exactness), strict=True))

    steps = range(len(race.randomized))
    across = "Power iterations"
    angles = figures.pairs(steps, [run.degrees for run in race.randomized])
    took = figures.pairs(steps, [1000 * run.seconds for run in race.randomized])
    lines = {
        "Randomized": took,
        "Gram matrix": figures.pairs([0, steps[-1]], [1000 * race.gram.seconds] * 2),
    }
    titles = [across, "Largest angle (degrees)"]
    left = figures.curves("angles", {"Randomized": angles}, titles, marks=[angles[powers.value]])
    right = figures.curves("times", lines, [across, "Time (ms)"], marks=[took[powers.value]])
    yield Columns([[left], [right]])

    words = ("**faster than**", "**about as fast as**", "**slower than**")
    exact = min(race.gram.seconds, race.svd.seconds)
    speed = judged(runs["Randomized"].seconds, exact, *words, 0.001)
    yield finding(
        f"Randomized SVD looks along {solvers.K + int(extra.value)} random directions, and each "
        f"power iteration turns them toward the leading ones. Here it is {speed} the quicker "
        "exact route. It gains most with many images and many pixels."
    )
    yield figures.about_sample(dataset)
    yield caption(ON_EXPORT if choices.static else ON_SERVER)
