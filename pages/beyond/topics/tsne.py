"""This topic compares two flat maps of a set, one by PCA and one by t-SNE."""

from pages.beyond import figures
from pages.beyond.figures import WORKING, Side, judged, sides
from pages.view.blocks import View, caption
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pca_core import Dataset
from pca_core.beyond import sample, tsne
from pca_core.beyond.sample import on_sample

LEAD = (
    "These are two maps of the same pictures. t-SNE cares only that **neighbours** stay together."
)


def view(dataset: Dataset, choices: Choices) -> View:
    label = "Perplexity: about how many neighbours count"
    perplexity = choices.steps(label, "perplexity", (2, 5, 10, 20, 30, 50), tsne.PERPLEXITY)
    yield controls(choices, perplexity)
    yield WORKING
    (plain, embedded) = on_sample(tsne.maps, dataset, perplexity.value)
    shown = sample.sample(dataset)

    def side(name: str, flat: tsne.Map) -> Side:
        plot = figures.scatter(
            f"map-{name}",
            "A map of the set. Point at it, or use the arrow keys, to see each picture.",
            flat.points / flat.points.std(),
            dataset=dataset,
            aspect=1.8,
            size=1.1,
            groups=shown.groups.tolist(),
            faces=shown.indices.tolist(),
        )
        return name, f"keeps {100 * flat.still_near:.0f} % of neighbours", [plot]

    yield sides(side("PCA", plain), side("t-SNE", embedded))
    amounts = "keeps fewer", "keeps about as many", "keeps more"
    keeps = judged(embedded.still_near, plain.still_near, *amounts, 0.01)
    yield finding(
        f"**Point at a mark.** t-SNE {keeps} of each picture’s {tsne.NEIGHBOURS} "
        "nearest neighbours. But its axes, the sizes of its clusters and the gaps between them "
        "**measure nothing**, and it cannot place or rebuild a new picture."
    )
    yield caption(
        f"Rank correlation of all distances with those in pixels: {plain.faithful:.2f} for PCA, "
        f"{embedded.faithful:.2f} for t-SNE. t-SNE starts from {tsne.COMPONENTS} weights, and is "
        f"stopped after {tsne.STEPS} steps, before it has fully converged."
    )
    yield figures.about_sample(dataset)
