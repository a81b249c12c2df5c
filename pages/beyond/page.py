"""Where does PCA fail, and what helps? Only the open topic is computed."""

import streamlit as st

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
from pages.shared import set_picker, url_state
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

worker.wake()
name = url_state.stepper("Topic", "topic", {name: title for name, (title, _) in TOPICS.items()})
topic = TOPICS[name][1]

dataset = set_picker.current()
with st.container():
    if not sample.is_enough(dataset):
        dataset = cached_dataset("orl")
        st.info(
            f"These experiments need {sample.FEWEST} different images, at least "
            f"{sample.SHORTEST_SIDE} pixels across, so they use the ORL faces."
        )
url_state.connect(dataset)

st.container(key="lead").markdown(topic.LEAD)
with st.container(key=f"topic-{name}", gap="xsmall"):
    topic.show(dataset)
