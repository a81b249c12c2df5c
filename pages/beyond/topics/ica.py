"""This topic separates two mixed sources, by PCA and by independent component analysis."""

import numpy as np

from pages.beyond import figures
from pages.beyond.figures import WORKING, judged, sides
from pages.browser.naming import worded
from pages.view.blocks import Block, Columns, View, caption, html
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.arrays import Floats
from pca_core.beyond import ica
from pca_core.beyond.sample import on_sample
from pca_core.recognition.non_faces import CREDIT

LEAD = (
    "Uncorrelated signals need not be **independent**. Independent component analysis (ICA) can "
    "separate them."
)
SOURCES = {
    "temple": "A face and a temple",
    "signals": "Two simulated signals",
    "faces": "Two faces",
}
SEPARATED = 0.95
HARDLY_MIXED = 5  # per cent of the other source
ALIKE = 0.3  # the correlation between the sources
STEP = 7


def view(dataset: Dataset, choices: Choices) -> View:
    titles = {name: worded(dataset, title) for name, title in SOURCES.items()}
    kind = choices.select("Mix", "sources", titles)
    share = choices.steps("Share of the other source", "mixing", range(0, 46, 5), 35, " %")
    if kind.value == "signals":
        choices.credit = ""
    yield controls(choices, kind, share)
    yield WORKING
    result = on_sample(ica.unmix, dataset, kind.value, share.value / 100)

    whitened, independent = result.whitened, result.independent
    yield sides(
        ("Two mixtures", f"match {result.mixed:.2f}", [_pair("mixtures", result.mixtures)]),
        ("PCA whitening", f"match {whitened.match:.2f}", [_pair("whitened", whitened.sources)]),
        ("ICA", f"match {independent.match:.2f}", [_pair("independent", independent.sources)]),
    )
    yield from figures.unconverged("ICA", result.converged)

    yield finding(_finding(result, share.value))
    credit = CREDIT if kind.value == "temple" else ""
    note = caption(
        "No method can recover their order, sign or size, so we set those to match the true "
        f"sources. {credit}"
    )
    sources = ["**The true sources**", _pair("sources", result.sources)]
    yield Columns([sources, [note]], (1, 2), align="center")


def _finding(result: ica.Unmixed, share: float) -> str:
    whitened, independent = result.whitened.match, result.independent.match
    start = "The match is the lower of the two correlations with the true sources."
    words = ("**makes it worse**", "**changes it little**", "**improves it**")
    first = f"Whitening {judged(whitened, result.mixed, *words, 0)}."
    if share <= HARDLY_MIXED:
        start += " These two were hardly mixed, if at all."
    elif result.mixed > SEPARATED and result.overlap > ALIKE:
        start += " The two sources are so alike that even the mixtures match well."
    if round(independent, 2) < SEPARATED:
        return (
            f"{start} {first} ICA **falls short** here. It needs sources that are independent and "
            f"not normally distributed. These have a correlation of {result.overlap:.2f}."
        )
    outcome = "keeps them apart" if share <= HARDLY_MIXED else "separates them"
    return (
        f"{start} {first} ICA **{outcome}**: "
        "it rotates the whitened pair until each is as far from a normal distribution as it can be."
    )


def _pair(name: str, pair: Floats) -> Block:
    if pair.ndim > 2:
        return html(figures.pictures(128 + 50 * pair / pair.std(), ["First", "Second"]))
    lines = {
        title: figures.pairs(np.arange(len(signal)), signal + STEP * (1.5 - i))
        for i, (title, signal) in enumerate(zip(("First", "Second"), pair, strict=True))
    }
    return figures.curves(name, lines, (), aspect=1.8)
