"""This topic shows how outliers turn the axes of PCA, and how a robust fit resists them."""

from pages.beyond import figures
from pages.beyond.figures import WORKING, judged, sides
from pages.browser.naming import worded
from pages.browser.parts import lab
from pages.view.blocks import View, heading, html
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.beyond import outliers
from pca_core.beyond.sample import on_sample
from pca_core.lesson.clouds import cloud

LEAD = "PCA squares its errors, so **one outlier** can count for more than all the other points."
POINTS = cloud(24, (3.5, 0.3), degrees=15, seed=4).round(3)
OUTLIER = (-4, 8)
DAMAGE = {"stripes": "Stripes", "glare": "Glare", "static": "Static"}


def view(dataset: Dataset, choices: Choices) -> View:
    yield lab(
        "outlier",
        ["beyond/one-outlier"],
        points=POINTS.tolist(),
        outlier=OUTLIER,
        resets=choices.resets,
    )

    yield heading(worded(dataset, "The same with faces"))
    percent = choices.steps("Spoiled", "spoiled", (1, 2, 5, 10, 20), 2, " %")
    damage = choices.select("With", "damage", DAMAGE)
    yield controls(choices, percent, damage)
    yield WORKING
    result = on_sample(outliers.spoil, dataset, percent.value, damage.value)
    (clean, plain, robust), angles = result.eigenfaces, result.angles

    spoiled = figures.labelled(
        "Spoiled", figures.pictures(result.examples, [""] * len(result.examples))
    )
    unspoiled = figures.eigenface_row("Clean", clean) + figures.eigenface_key(clean)
    yield sides(
        ("PCA", f"{angles[0]:.1f}° off", [html(figures.eigenface_row("Found", plain) + spoiled)]),
        (
            "Robust fit",
            f"{angles[1]:.1f}° off",
            [html(figures.eigenface_row("Found", robust) + unspoiled)],
        ),
    )
    yield from figures.unconverged("The robust fit", result.converged)

    words = (
        "stays nearer than PCA to",
        "is about as near as PCA to",
        "strays further than PCA from",
    )
    outcome = judged(angles[1], angles[0], *words, 1)
    if result.influence[0] < result.influence[1] - 0.05:
        says = "It gives less weight to outliers, which it rebuilds badly"
    else:
        says = "It rebuilds the spoiled photos as well as the rest, so they keep their weight"
    text = (
        f"With {result.count} spoiled, the robust fit **{outcome}** the clean set’s first "
        f"{outliers.K} eigenfaces. {says}: on average {result.influence[0]:.2f} to a spoiled one "
        f"and {result.influence[1]:.2f} to a clean one. Each angle says how far a fit has turned "
        "away from the clean fit."
    )
    yield finding(worded(dataset, text))
    yield figures.about_sample(dataset)
