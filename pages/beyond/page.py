"""Lay out the page Beyond PCA. Only the open topic is computed."""

from pages.beyond.topics import (
    curved,
    ica,
    incremental,
    outliers,
    repair,
    robust,
    scale,
    solvers,
    tsne,
    whitening,
    whose,
)
from pages.view import stepper
from pages.view.blocks import Box, View, info, lead
from pages.view.choices import Choices
from pages.view.credit import credit
from pages.view.feature import EVERY_SECTION, Feature, SitePlan
from pages.view.panels import explaining
from pca_core import Dataset
from pca_core.beyond import sample
from pca_core.datasets import cached_dataset, is_here
from pca_core.runtime import worker

TOPICS = {
    "repair": ("Repair", repair),
    "whose": ("Whose faces?", whose),
    "scale": ("Scale", scale),
    "outliers": ("Outliers", outliers),
    "robust": ("Robust PCA", robust),
    "curved": ("Curved data", curved),
    "tsne": ("t-SNE", tsne),
    "whitening": ("Whitening", whitening),
    "ica": ("ICA", ica),
    "solvers": ("Solvers", solvers),
    "incremental": ("Incremental PCA", incremental),
}
TOO_FEW = (
    f"These experiments need {sample.FEWEST} different images, at least "
    f"{sample.SHORTEST_SIDE} pixels across, that vary in at least {sample.LOWEST_RANK} directions. "
    "So they use the ORL faces."
)


def screen(dataset: Dataset, choices: Choices) -> View:
    worker.wake()
    if "unit" in choices.unread:  # only Scale has it, and a link need not name that topic
        choices.unread.setdefault("topic", "scale")
    chosen = choices.select("Topic", "topic", {name: title for name, (title, _) in TOPICS.items()})
    yield stepper.head(chosen)
    enough = sample.is_enough(dataset)
    topic = TOPICS[chosen.value][1]
    yield Box([] if enough else [info(TOO_FEW)])
    dataset = dataset if enough else cached_dataset("orl")
    choices.credit = credit(dataset)
    yield choices.connection(dataset)
    yield lead(topic.LEAD)
    choices.begin_view()
    yield Box(explaining(topic.view(dataset, choices)), f"topic-{chosen.value}", gap="xsmall")


def _default_set(choices: Choices) -> str | None:
    """Choose London for the topic on groups, because its people chose their groups themselves."""
    topic = choices.unread.get("topic", choices.latest.get("topic"))
    return whose.LONDON if topic == "whose" and is_here(whose.LONDON) else None


def _warm_up() -> None:
    for topic in (repair, tsne):
        list(topic.view(cached_dataset("orl"), Choices()))


BEYOND = Feature(
    "beyond",
    "Beyond PCA",
    screen,
    site=SitePlan(
        sections=("topic",),
        most_states=5,
        more_states={"curved": 12, "repair": 6, "incremental": 10},
        left_out=("person", "example", "groups"),
        first_set_only=(EVERY_SECTION,),
        files=("face.json",),
    ),
    default_set=_default_set,
    steps="topic",
    warm_up=_warm_up,
)
