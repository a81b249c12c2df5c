"""The experiment bench: accuracy against k for a method and a split, and its mistakes."""

import streamlit as st

from pages.browser import naming
from pages.recognise.bench_figure import accuracy_figure
from pages.shared import charts, inline, url_state
from pca_core import Dataset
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
SHOWN_MISTAKES = 24
HELP = {
    "whiten": "Divide each weight by its standard deviation, so that all count alike.",
    "drop": "They often follow the light more than the person.",
    "fisher": "Of the k weights, keep the mixes that part people best (Belhumeur, Hespanha and "
    "Kriegman, 1997). Whitening then changes nothing.",
}


def show(dataset: Dataset) -> None:
    splits.subjects_of(dataset)
    results, controls = st.columns([2.6, 1], gap="medium")
    with controls, st.container(gap="xsmall"):
        offered = {
            k: v for k, v in SPLITS.items() if k != "lighting" or splits.has_lighting(dataset)
        }
        kind = url_state.select("Split", "split", offered)
        method = Method(
            cosine=url_state.select("Distance", "distance", DISTANCES) == "cosine",
            whiten=url_state.toggle("Whiten", "whiten", help=HELP["whiten"]),
            drop=url_state.toggle("Drop the first three", "drop", help=HELP["drop"]),
            fisher=url_state.toggle("Fisherfaces", "fisher", help=HELP["fisher"]),
        )
        leak = url_state.toggle(":red[**Cheat:** fit on the test photos too]", "leak")
        slider = st.container()
        url_state.reset_button(*CHOICES)

    with results, st.spinner("Fitting the enrolled photos…"):
        curves = experiments.curves(dataset, kind, leak, method)
    most = curves.shape[1]
    with slider:
        k = url_state.slider("k", "components", 1, most, min(50, most)) if most > 1 else 1

    with results:
        _scores(dataset, kind, leak, method, k)
        figure = accuracy_figure(dataset, kind, leak, method, k)
        charts.draw(figure, "accuracy", "Accuracy against k", height=340)
        st.caption(f"{ABOUT_SPLITS[kind]} Copies and mirror images stay on one side.")
    _mistakes(dataset, kind, experiments.mistakes(dataset, kind, leak, method, k))


def _scores(dataset: Dataset, kind: str, leak: bool, method: Method, k: int) -> None:
    def at_k(leak: bool, method: Method) -> Floats:
        curves = experiments.curves(dataset, kind, leak, method)
        return curves[:, min(k, curves.shape[1]) - 1]

    scores = {f"Your method, k = {k}": at_k(leak, method)}
    if leak:
        scores["Without cheating"] = at_k(False, method)
    elif method != Method():
        scores["Plain eigenfaces"] = at_k(False, Method())
    scores["Raw pixels"] = experiments.pixel_accuracies(dataset, kind)
    tested = int(experiments.splits_of(dataset, kind)[0].tested.sum())
    with st.container(horizontal=True, key="scores"):
        for title, shares in scores.items():
            detail = f"{round(shares[0] * tested):,} of {tested:,}"
            if len(shares) > 1:
                detail = f"{100 * shares.min():.0f} to {100 * shares.max():.0f} %"
            charts.score(title, f"{100 * shares.mean():.1f} %", detail)
    if leak:
        gain = 100 * (at_k(True, method).mean() - at_k(False, method).mean())
        st.warning(
            f"**Leakage:** the basis has seen the test photos, though not their names. That moves "
            f"the score by {gain:+z.1f} points, and it no longer measures new photos."
        )


def _mistakes(dataset: Dataset, kind: str, pairs: list[list[int]]) -> None:
    draw = " in the first draw" if kind == "random" else ""
    st.subheader(naming.counted(len(pairs), "mistake") + draw, anchor=False)
    if not pairs:
        return
    part = f" These are {SHOWN_MISTAKES} of them." if len(pairs) > SHOWN_MISTAKES else ""
    st.caption(f"Each tested photo, and beside it the enrolled photo that it was taken for.{part}")
    names = {int(i): group.name for group in naming.people(dataset) for i in group.members}
    cells = [
        [inline.captioned(inline.picture(dataset.images[i], names[i]), names[i]) for i in pair]
        for pair in pairs[:: max(1, len(pairs) // SHOWN_MISTAKES)][:SHOWN_MISTAKES]
    ]
    st.html(inline.row([inline.row(pair, "figures") for pair in cells], "pairs"))
