"""Where does PCA fail, and what helps? Only the open topic is computed."""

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
)
from pages.shared import stepper
from pages.shared.blocks import Box, View, info, lead
from pages.shared.choices import Choices
from pages.shared.feature import Feature
from pca_core import Dataset
from pca_core.beyond import sample
from pca_core.datasets import cached_dataset
from pca_core.runtime import worker

TOPICS = {
    "scale": ("Scale", scale),
    "outliers": ("Outliers", outliers),
    "robust": ("Robust PCA", robust),
    "curved": ("Curved data", curved),
    "tsne": ("t-SNE", tsne),
    "whitening": ("Whitening", whitening),
    "ica": ("ICA", ica),
    "solvers": ("Solvers", solvers),
    "incremental": ("Incremental PCA", incremental),
    "repair": ("Repair", repair),
}
TOO_FEW = (
    f"These experiments need {sample.FEWEST} different images, at least "
    f"{sample.SHORTEST_SIDE} pixels across, so they use the ORL faces."
)


def screen(dataset: Dataset, choices: Choices) -> View:
    worker.wake()
    chosen = choices.select("Topic", "topic", {name: title for name, (title, _) in TOPICS.items()})
    yield stepper.head(chosen)
    enough, topic = sample.is_enough(dataset), TOPICS[chosen.value][1]
    yield Box([] if enough else [info(TOO_FEW)])
    dataset = dataset if enough else cached_dataset("orl")
    yield choices.connection(dataset)
    yield lead(topic.LEAD)
    yield Box(topic.view(dataset, choices), f"topic-{chosen.value}", gap="xsmall")


BEYOND = Feature("beyond", "Beyond PCA", screen, tsne.warm_up)
