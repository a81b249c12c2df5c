"""This topic shows what happens when every weight is scaled to the same variance."""

import numpy as np

from pages.beyond import figures
from pages.beyond.figures import WORKING, Side, sides
from pages.browser.naming import worded
from pages.view import inline
from pages.view.blocks import Text, View, caption, html
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.beyond import whitening
from pca_core.beyond.sample import on_sample
from pca_core.beyond.subspaces import rms
from pca_core.lesson.clouds import cloud

LEAD = "Divide each weight by the **square root of its eigenvalue**, and all directions vary alike."
POINTS = cloud(150, (3, 0.2), degrees=35, seed=1)
REGULARISERS = (0, 0.001, 0.01, 0.1, 1)


def view(dataset: Dataset, choices: Choices) -> View:
    kinds = {"points": "Simulated points", "faces": worded(dataset, "Faces")}
    kind = choices.select("Whiten", "whitened", kinds)
    label = "Regulariser: added to each eigenvalue, in units of their mean"
    on_points = kind.value == "points"
    if on_points:
        choices.credit = ""
    added = choices.steps(label, f"{kind.value}-epsilon", REGULARISERS, 0 if on_points else 0.1)
    for each in kinds:
        choices.declare(f"{each}-epsilon")  # so that Reset reaches the hidden one too
    yield controls(choices, kind, added)
    if on_points:
        yield from _points(added.value)
    else:
        yield from _faces(dataset, added.value)


def _points(regulariser: float) -> View:
    def side(name: str, points: Floats, C: Floats) -> Side:
        marks = [points[POINTS[:, 0].argmax()].tolist()]
        plot = figures.scatter(name, "Points", points, aspect=1.3, reach=3.2, size=0.8, marks=marks)
        entries = r" \\ ".join(" & ".join(f"{value:z.2f}" for value in row) for row in C)
        return name, "", [plot, Text("latex", rf"C = \begin{{bmatrix}} {entries} \end{{bmatrix}}")]

    names = ("The points", "PCA whitening", "ZCA whitening")
    stages = whitening.whiten_points(POINTS, regulariser)
    yield sides(*(side(name, *stage) for name, stage in zip(names, stages, strict=True)))
    miss = np.abs(stages[1][1] - np.eye(2)).max()
    result = "falls short of" if miss > 0.1 else "nearly becomes" if miss >= 0.005 else "becomes"
    yield finding(
        f"The covariance **{result} the identity**. PCA whitening leaves the cloud in the "
        "eigenvectors’ axes. ZCA turns it back, so each point stays as near to its place as it "
        "can: watch the orange one."
    )


def _faces(dataset: Dataset, regulariser: float) -> View:
    yield WORKING
    result = on_sample(whitening.whiten_faces, dataset, regulariser)
    before, after = (f"noise at {100 * ratio:.0f} %" for ratio in result.noise_ratios)
    captions = ["Clean", "With noise"]
    limit = float(f"{3 * rms(result.by_zca[0]):.1g}")
    by_pca, by_zca = (
        html(figures.signed(pair, limit, captions, "middling"))
        for pair in (result.by_pca, result.by_zca)
    )

    def covariance(C: Floats, name: str = "") -> Text:
        peak = max(float(np.diag(C).max()), 1e-9)
        title = f"Covariance of {len(C)} values{name}, up to {peak:,.{0 if peak > 99 else 2}f}"
        return html(figures.signed(C[None], peak, [title], "wide-caption"))

    pixels = html(figures.pictures(result.pair, captions, "middling"))
    key = html(inline.colour_bar(limit, "PCA whitening gives weights, laid out like pixels."))
    yield sides(
        ("Pixels", before, [pixels, covariance(result.covariances[0])]),
        ("PCA whitening", after, [by_pca, key]),
        ("ZCA", after, [by_zca, covariance(result.covariances[1], " after ZCA")]),
    )
    growth = result.noise_ratios[1] / result.noise_ratios[0]
    why = ", because weak directions are stretched most" if growth > 1.1 else ""
    advice = "Raise the regulariser" if regulariser < REGULARISERS[-1] else "Lower the regulariser"
    yield finding(
        f"Noise of {whitening.NOISE:g} levels is hard to see. Whitening makes it "
        f"**{growth:.1f} times** as strong, compared with the signal{why}. "
        f"**{advice}**, and see what that does to the noise and to the covariance."
    )
    h, w = result.pair.shape[1:3]
    size = f"{h} × {w} pixels" + (", in grey" if dataset.is_colour else "")
    yield caption(f"On up to 400 of the set’s images and their mirror images, at {size}.")
