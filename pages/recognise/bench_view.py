"""The experiment bench: accuracy against k for a method and a split, and its mistakes."""

from dataclasses import replace

from pages.browser import naming
from pages.recognise.bench_figure import accuracy_figure
from pages.view import inline
from pages.view.blocks import (
    Block,
    Box,
    Columns,
    Plot,
    Score,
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
from pca_core.recognition.bench import Method

SPLITS = {"photo": "By photo", "random": "At random", "lighting": "By lighting"}
ABOUT_SPLITS = {
    "photo": "The first half of each person’s photos is enrolled, and the rest is tested.",
    "random": f"A random quarter of each person’s photos is tested, in {experiments.SEEDS} draws. "
    "The band runs from the worst draw to the best.",
    "lighting": "Photos that are lit from the front are enrolled, and others are tested.",
}
DISTANCES = {"euclidean": "Euclidean", "cosine": "Cosine"}
CHOICES = ("split", "distance", "whiten", "drop", "fisher", "leak", "components")
SWITCHES = {"whiten": "Whiten", "drop": "Drop the first three", "fisher": "Fisherfaces"}
SHOWN_MISTAKES = 24
FISHER_LIMIT = (
    "As k nears the number of enrolled photos minus people, they find directions in which nobody’s "
    "photos happen to vary, trust those completely, and fail on new photos."
)
HELP = {
    "whiten": "Divide each weight by its standard deviation, so that all count alike.",
    "drop": "They often follow the light more than the person.",
    "fisher": "Of the k weights, keep the mixes that part people best (Belhumeur, Hespanha and "
    "Kriegman, 1997). Whitening then changes nothing.",
}


def bench_view(dataset: Dataset, choices: Choices) -> View:
    splits.subjects_of(dataset)
    offered = {k: v for k, v in SPLITS.items() if k != "lighting" or splits.has_lighting(dataset)}
    split = choices.select("Split", "split", offered)
    distance = choices.select("Distance", "distance", DISTANCES)
    switches = [choices.toggle(label, name, help=HELP[name]) for name, label in SWITCHES.items()]
    cheat = choices.toggle(":red[**Cheat:** fit on the test photos too]", "leak")
    kind = split.value
    leak = cheat.value
    method = Method(cosine=distance.value == "cosine", **{s.name: s.value for s in switches})
    # These need the fit, so the first column fills them while it is drawn.
    slider: list[Block] = []
    mistakes: list[Block] = []

    def results() -> View:
        yield Working("Fitting the enrolled photos…")
        try:
            most = experiments.curves(dataset, kind, method, leak=leak).shape[1]
        except InputError as error:
            yield info(plain(str(error)))
            return
        control = choices.slider("k", "components", 1, most, min(50, most))
        if most > 1:
            slider.append(control)
        k = control.value
        yield from _scores(dataset, kind, leak, method, k)
        yield Plot(
            accuracy_figure(dataset, kind, leak, method, k), "accuracy", "Accuracy against k", 340
        )
        notes = [ABOUT_SPLITS[kind], "Copies and mirror images stay on one side."]
        if experiments.splits_of(dataset, kind)[0].is_thinned:
            notes.append("The set is so large that only a random sample is tested.")
        if (
            method.fisher
            and most
            < experiments.curves(dataset, kind, replace(method, fisher=False), leak=leak).shape[1]
        ):
            notes.append(f"Fisherfaces stop at k = {most}. {FISHER_LIMIT}")
        yield caption(" ".join(notes))
        mistakes.extend(
            _mistakes(dataset, kind, experiments.mistakes(dataset, kind, leak, method, k))
        )

    controls: list[Block] = [split, distance, *switches, cheat, Box(slider), reset_button(*CHOICES)]
    yield Columns([results(), [Box(controls, gap="xsmall")]], (2.6, 1))
    yield from mistakes


def _scores(dataset: Dataset, kind: str, leak: bool, method: Method, k: int) -> View:
    def at_k(method: Method, leak: bool) -> Floats:
        curves = experiments.curves(dataset, kind, method, leak=leak)
        return curves[:, min(k, curves.shape[1]) - 1]

    scores = {f"Your method, k = {k}": at_k(method, leak=leak)}
    if leak:
        scores["Without cheating"] = at_k(method, leak=False)
    elif method != Method():
        scores["Plain eigenfaces"] = at_k(Method(), leak=False)
    scores["Raw pixels"] = experiments.pixel_accuracies(dataset, kind)
    tested = int(experiments.splits_of(dataset, kind)[0].tested.sum())

    def score(title: str, shares: Floats) -> Score:
        detail = f"{round(shares[0] * tested):,} of {tested:,}"
        if len(shares) > 1:
            detail = f"{100 * shares.min():.0f} to {100 * shares.max():.0f} %"
        return Score(title, f"{100 * shares.mean():.1f} %", detail)

    yield Box([score(*pair) for pair in scores.items()], "scores", row="top")
    if leak:
        gain = 100 * (at_k(method, leak=True).mean() - at_k(method, leak=False).mean())
        yield warning(
            f"**Leakage:** the basis has seen the test photos, though not their names. That moves "
            f"the score by {gain:+z.1f} points, and it no longer measures new photos."
        )


def _mistakes(dataset: Dataset, kind: str, pairs: list[list[int]]) -> View:
    draw = " in the first draw" if kind == "random" else ""
    yield heading(naming.counted(len(pairs), "mistake") + draw)
    if not pairs:
        return
    part = f" These are {SHOWN_MISTAKES} of them." if len(pairs) > SHOWN_MISTAKES else ""
    yield caption(
        f"Each tested photo, and beside it the enrolled photo that it was taken for.{part}"
    )
    names = {int(i): g.name for g in naming.groups(dataset, "subject") for i in g.members}
    cells = [
        [inline.captioned(inline.picture(dataset.images[i], names[i]), names[i]) for i in pair]
        for pair in pairs[:: max(1, len(pairs) // SHOWN_MISTAKES)][:SHOWN_MISTAKES]
    ]
    yield html(inline.row([inline.row(pair, "figures") for pair in cells], "pairs"))
