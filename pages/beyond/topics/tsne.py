"""t-SNE."""

import streamlit as st

from pages.shared import panels, url_state
from pca_core import Dataset
from pca_core.beyond import sample, tsne

LEAD = "Two maps of the same pictures. t-SNE cares only that **neighbours** stay together."


def show(dataset: Dataset) -> None:
    with panels.controls("perplexity"):
        label = "Perplexity: about how many neighbours count"
        perplexity = url_state.steps(label, "perplexity", (2, 5, 10, 20, 30, 50), tsne.PERPLEXITY)
    plain, embedded = maps = panels.run(tsne.maps, dataset, perplexity)
    shown = sample.sample(dataset)

    numbers = [f"keeps {100 * flat.kept:.0f} % of neighbours" for flat in maps]
    columns = panels.sides(("PCA", numbers[0]), ("t-SNE", numbers[1]))
    for i, flat in enumerate(maps):
        with columns[i]:
            panels.scatter(
                f"map-{i}",
                "A map of the set. Point at it, or use the arrow keys, to see each picture.",
                flat.points / flat.points.std(),
                dataset=dataset,
                aspect=1.8,
                size=1.1,
                groups=shown.groups.tolist(),
                faces=shown.indices.tolist(),
            )
    amount = "more" if panels.is_lower(plain.kept, embedded.kept) else "hardly more, if any,"
    panels.finding(
        f"**Point at a mark.** t-SNE keeps {amount} of each picture’s {tsne.NEIGHBOURS} "
        "nearest neighbours. But its axes, the sizes of its clusters and the gaps between them "
        "**measure nothing**, and it cannot place or rebuild a new picture."
    )
    st.caption(
        f"Rank correlation of all distances with those in pixels: {plain.faithful:.2f} for PCA, "
        f"{embedded.faithful:.2f} for t-SNE. t-SNE starts from {tsne.COMPONENTS} weights, and is "
        f"stopped after {tsne.STEPS} steps, before it has fully converged."
    )
    panels.about_sample(dataset, sample.SMALL)
