"""Show the experiment bench: accuracy against k for a method and a split, and its mistakes."""

from collections.abc import Iterator
from dataclasses import replace

from pages.browser import naming
from pages.recognise import bench_controls, bench_figure
from pages.recognise.bench_code import code_for
from pages.view import inline
from pages.view.blocks import (
    Block,
    Box,
    Columns,
    Plot,
    Score,
    Text,
    View,
    Working,
    caption,
    heading,
    html,
    info,
    reset_button,
    warning,
)
from pages.view.choices import Choices
from pages.view.text import plain
from pca_core import Dataset, InputError
from pca_core.arrays import Floats
from pca_core.recognition import experiments, splits
from pca_core.recognition.experiments import Experiment

SHOWN_MISTAKES = 24
SHOWN_FISHERFACES = 6
COPIES = "A photo and its copies are all in the training set, or all in the test set."
FISHER_LIMIT = (
    "When k comes close to the number of training photos minus the number of people, Fisherfaces "
    "overfit: they rely on directions in which, by chance, nobody’s photos vary."
)


def bench_view(dataset: Dataset, choices: Choices) -> View:
    splits.subjects_of(dataset)
    rule, split_controls = bench_controls.split_rule(dataset, choices)
    method, method_controls = bench_controls.method(choices)
    cheat = choices.toggle(":red[**Cheat:** fit on the test photos too]", "leak")
    experiment = Experiment(rule, method, cheat.value)
    # These need the fit, so the first column fills them while it is drawn.
    slider: list[Block] = []
    details: list[Block] = []

    def results() -> View:
        yield Working("Fitting the training set…")
        try:
            most = experiments.curves(dataset, experiment).shape[1]
        except InputError as error:
            yield info(plain(str(error)))
            return
        control = choices.slider("k", "components", 1, most, min(50, most))
        if most > 1:
            slider.append(control)
        k = control.value
        yield from _scores(dataset, experiment, k)
        figure = bench_figure.accuracy_figure(dataset, experiment, k)
        yield Plot(figure, "accuracy", "Accuracy against k", 340)
        yield caption(" ".join(_notes(dataset, experiment, most)))
        details.extend(_details(dataset, experiment, k))

    def controls() -> View:
        yield from split_controls
        yield from method_controls
        yield Box(slider)
        yield cheat
        yield reset_button(choices)

    yield Columns([results(), [Box(controls(), gap="xsmall")]], (2.4, 1))
    yield from details


def _notes(dataset: Dataset, experiment: Experiment, most_k: int) -> Iterator[str]:
    yield bench_controls.about(experiment.rule)
    yield COPIES
    if experiments.splits_of(dataset, experiment.rule)[0].is_thinned:
        yield "The set is so large that only a random sample is tested."
    without_fisher = replace(experiment, method=replace(experiment.method, fisher=False))
    if experiment.method.fisher and most_k < experiments.curves(dataset, without_fisher).shape[1]:
        yield f"Fisherfaces stop at k = {most_k}. {FISHER_LIMIT}"


def _scores(dataset: Dataset, experiment: Experiment, k: int) -> View:
    def at_k(experiment: Experiment) -> Floats:
        curves = experiments.curves(dataset, experiment)
        return curves[:, min(k, curves.shape[1]) - 1]

    scores = {f"Your method, k = {k}": at_k(experiment)}
    if other := bench_figure.baseline(experiment):
        scores[other[0]] = at_k(other[1])
    scores["Raw pixels"] = experiments.pixel_accuracies(dataset, experiment.rule)
    tested = int(experiments.splits_of(dataset, experiment.rule)[0].tested.sum())

    def score(title: str, shares: Floats) -> Score:
        detail = f"{round(shares[0] * tested):,} of {tested:,}"
        if len(shares) > 1:
            detail = f"{100 * shares.min():.0f} to {100 * shares.max():.0f} %"
        return Score(title, f"{100 * shares.mean():.1f} %", detail)

    yield Box([score(*pair) for pair in scores.items()], "scores", row="top")
    if experiment.leak:
        gain = 100 * (at_k(experiment).mean() - at_k(replace(experiment, leak=False)).mean())
        yield warning(
            f"**Leakage:** the eigenfaces have seen the test photos, though not their names. That "
            f"moves the score by {gain:+z.1f} points, and it no longer measures new photos."
        )


def _details(dataset: Dataset, experiment: Experiment, k: int) -> View:
    outcome = experiments.outcome(dataset, experiment, k)
    draw = " in the first draw" if len(experiments.splits_of(dataset, experiment.rule)) > 1 else ""
    if experiment.method.fisher:
        yield from _fisherfaces(experiments.fisherfaces(dataset, experiment, k))
    is_cut = len(outcome.people) > bench_figure.MOST_PEOPLE
    whom = f" It shows the first {bench_figure.MOST_PEOPLE} people." if is_cut else ""
    confusion: list[Block] = [
        heading(f"Confusion matrix{draw}"),
        caption(f"A square off the diagonal is a person who was taken for another.{whom}"),
        Plot(
            bench_figure.confusion_figure(dataset, experiment, k),
            "confusion",
            "Confusion matrix",
            380,
        ),
    ]
    ranks: list[Block] = [
        heading("Rank of the right answer"),
        caption("People are ranked by their nearest photo. Rank 1 is the nearest person."),
        Plot(
            bench_figure.rank_figure(dataset, experiment, k),
            "ranks",
            "Rank of the right answer",
            380,
        ),
    ]
    yield Columns([confusion, ranks])
    yield from _mistakes(dataset, outcome.mistakes, draw)
    yield heading("The same in Python")
    yield Text("python", code_for(dataset, experiment, k))
    if dataset.traits.prepared:
        yield caption("This code reads the file from **Images as fitted**, on the Data page.")


def _fisherfaces(pictures: Floats) -> View:
    yield heading(f"The first of {naming.counted(len(pictures), 'Fisherface')}")
    yield caption(
        "Each is a mix of the k eigenfaces. Red areas raise its weight, and blue areas lower it."
    )
    cells = []
    for number, picture in enumerate(pictures[:SHOWN_FISHERFACES], 1):
        name = f"Fisherface {number}"
        cells.append(inline.captioned(inline.with_sign(picture, 3 * picture.std(), name), name))
    yield html(inline.row(cells, "figures fisherfaces"))


def _mistakes(dataset: Dataset, pairs: list[list[int]], draw: str) -> View:
    yield heading(naming.counted(len(pairs), "mistake") + draw)
    if not pairs:
        return
    part = f" These are {SHOWN_MISTAKES} of them." if len(pairs) > SHOWN_MISTAKES else ""
    yield caption(f"Each pair is a test photo, and the training photo that it was taken for.{part}")
    names = {int(i): g.name for g in naming.groups(dataset, "subject") for i in g.members}
    cells = [
        [inline.captioned(inline.picture(dataset.images[i], names[i]), names[i]) for i in pair]
        for pair in pairs[:: max(1, len(pairs) // SHOWN_MISTAKES)][:SHOWN_MISTAKES]
    ]
    yield html(inline.row([inline.row(pair, "figures") for pair in cells], "pairs"))
