"""Lay out the page Data."""

from functools import partial

import streamlit as st

from pages.browser import mounting
from pages.browser.naming import worded
from pages.browser.parts import k_bar, report
from pages.data import (
    export_view,
    own_set,
    people_choice,
    preparation,
    proposal_view,
    reading_choice,
    set_cards,
)
from pages.server import collection
from pages.shell import drawing
from pages.view.blocks import Columns, Tabs, View, info, lead
from pages.view.choices import Choices
from pages.view.feature import Feature
from pages.view.text import plain
from pca_core import Dataset
from pca_core.exports import snippets
from pca_core.images.dataset import UNNAMED
from pca_core.importing.apply.corrections import labels_of
from pca_core.importing.propose.proposal import Proposal
from pca_core.runtime.fits import cached_model
from pca_core.runtime.hosting import CLASS

VIEWS = {"sets": "Built-in sets", "own": "Your own set", "export": "Export"}
LIBRARIES = {"pca_core": snippets.with_pca_core, "scikit-learn": snippets.with_scikit_learn}
MANY_WEIGHTS = 2_000_000  # about 20 MB of CSV


def screen(dataset: Dataset, choices: Choices) -> View:
    yield choices.connection(dataset)
    yield lead("Choose a classic set or **bring your own**: every other page then uses it.")
    part = choices.select("Part", "part", VIEWS)
    yield Tabs(part, _tab(part.value, dataset))


def _tab(part: str, dataset: Dataset) -> View:
    if part == "sets":
        yield set_cards.show
    elif part == "export" and dataset.name == CLASS and not collection.key():
        yield info("Only the lecturer can export the class, after opening the host link.")
    elif part == "export":
        yield k_bar(dataset, "export")
        yield report(dataset)
        if reported := mounting.reported(dataset):
            files = partial(_files, dataset, reported[1])
            yield Columns(
                [["**Files**", files], [partial(_code, dataset, *reported)]], (1, 1.7), "large"
            )
    else:
        yield own_set.ask
        if proposal := own_set.proposal():
            yield partial(_proposal, proposal)
        else:
            yield from proposal_view.layouts()


def _proposal(proposal: Proposal) -> None:
    pictures = proposal.pictures
    if pictures.is_unread:
        st.warning(plain(f"{pictures.remark} If the file does hold pictures, give their size."))
        reading_choice.show(pictures)
        return
    labels = labels_of(proposal, own_set.corrections())
    subjects = labels.pop("subject", None)
    people = 0 if subjects is None else len(set(subjects.tolist()) - {UNNAMED})
    drawing.show(proposal_view.understood(pictures, people, list(labels)))
    if pictures.apart:
        st.button("Also use the pictures that are stored apart", on_click=own_set.take_photos_apart)
    reading_choice.show(pictures)
    people_choice.show(proposal, subjects)
    preparation.show(proposal)


def _files(dataset: Dataset, k: int) -> None:
    rank = cached_model(dataset).rank
    large = len(dataset.images) * rank > MANY_WEIGHTS
    first_k = st.toggle(
        worded(dataset, "Only the first k eigenfaces"), value=large, key=f"first-k-{large}"
    )
    drawing.show(export_view.files(dataset, k if first_k else rank))


def _code(dataset: Dataset, face: int, k: int) -> None:
    st.markdown("**The same in Python**")
    for tab, snippet in zip(st.tabs(list(LIBRARIES)), LIBRARIES.values(), strict=True):
        tab.code(snippet(dataset, face, k))
    if dataset.traits.prepared:
        st.caption("This code reads the file from **Images as fitted**, so save that first.")


DATA = Feature("data", "Data", screen, uploads={"proposal": "set"})
