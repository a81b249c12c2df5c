"""Offer the bench's choices: how the set is split, and how photos are compared."""

from pages.browser import naming
from pages.view.blocks import Block, Box
from pages.view.choices import Choices, Control, has_private_labels
from pca_core import Dataset
from pca_core.recognition import bench, experiments, splits
from pca_core.recognition.matching import DISTANCES, Method
from pca_core.recognition.splits import SplitRule

SPLITS = {"photo": "By photo", "random": "At random", "lighting": "Front light against the rest"}
BY_LABEL = "by-"  # in the link, before a label's name
ALL_OTHERS = "others"
NEIGHBOURS = (1, 2, 3, 5, 7, 9)
FIRST_THREE = 3
SKIP = "Skip the first eigenfaces"
ABOUT_SPLITS = {
    "photo": "The first half of each person’s photos is the training set, and the rest is the "
    "test set.",
    "random": f"A random quarter of each person’s photos is the test set, in {experiments.SEEDS} "
    "draws. The band runs from the worst draw to the best.",
    "lighting": "Photos that are lit from the front are the training set, and photos with other "
    "light are the test set.",
}
ABOUT_LABELS = "Only people who are in the training set are tested."
ABOUT_WHITENING = "Divide each weight by its standard deviation, so that all count alike."
ABOUT_FISHERFACES = (
    "From the k weights, keep the mixes that tell people apart best (Belhumeur, Hespanha and "
    "Kriegman, 1997). Whitening then changes nothing."
)


def split_rule(dataset: Dataset, choices: Choices) -> tuple[SplitRule, list[Block]]:
    """Return the chosen split, and its controls."""
    labels = splits.label_values(dataset)
    offered = {k: v for k, v in SPLITS.items() if k != "lighting" or splits.has_lighting(dataset)}
    for name in labels:
        title = "lighting angle" if name == splits.ANGLE else naming.label_title(dataset, name)
        offered[BY_LABEL + name] = f"By {title[:1].lower()}{title[1:]}"
    private = has_private_labels(dataset)
    split = choices.select("Split", "split", offered, private=private)
    if split.value in SPLITS:
        return SplitRule(split.value), [split]
    label = split.value.removeprefix(BY_LABEL)
    train = choices.select(
        "Train on", "train", {value: value for value in labels[label]}, private=private
    )
    others = {value: value for value in labels[label] if value != train.value}
    if len(others) > 1 and ALL_OTHERS not in others:
        others = {ALL_OTHERS: "All the others", **others}
    test = choices.select("Test on", "test", others, private=private)
    tested = test.value if test.value in labels[label] else None
    return SplitRule(label, train.value, tested), [
        split,
        Box([train, test], "bench-values", row="top"),
    ]


def method(choices: Choices) -> tuple[Method, list[Block]]:
    """Return the chosen way to compare photos, and its controls."""
    titles = {name: title.capitalize() for name, title in DISTANCES.items()}
    distance = choices.select("Distance", "distance", titles)
    # drop=1 in a link is short for skip=3.
    usual_skip = FIRST_THREE if choices.toggle("Skip the first three", "drop").value else 0
    skip: Control[float] = (
        choices.steps(SKIP, "skip", (0, FIRST_THREE), usual_skip)
        if choices.static
        else choices.slider(SKIP, "skip", 0, bench.MOST_SKIPPED, usual_skip)
    )
    counts = {str(count): str(count) for count in NEIGHBOURS}
    neighbours = choices.select("Neighbours", "neighbours", counts)
    whiten = choices.toggle("Whiten", "whiten", help=ABOUT_WHITENING)
    fisher = choices.toggle("Fisherfaces", "fisher", help=ABOUT_FISHERFACES)
    chosen = Method(
        distance.value, int(skip.value), int(neighbours.value), whiten.value, fisher.value
    )
    return chosen, [Box([distance, neighbours], "bench-pair", row="top"), whiten, fisher, skip]


def about(rule: SplitRule) -> str:
    return ABOUT_SPLITS[rule.by] if rule.train is None else ABOUT_LABELS
