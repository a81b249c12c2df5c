"""Lay out the page Class, for a student or for the lecturer."""

import streamlit as st

from pages.collect import approval_tab, giving
from pages.collect.projector_view import projector_view
from pages.server import collection
from pages.shell import invitation
from pages.view.blocks import Box, Tabs, View, lead, warning
from pages.view.choices import Choices
from pages.view.class_updates import updates
from pages.view.feature import Feature
from pca_core import Dataset
from pca_core.collection.class_set import ClassSet

TABS = {"give": "Give a face", "projector": "Projector"}
WRONG_KEY = "This is not the host link. Each start of the app prints a new one."


def screen(_: Dataset, choices: Choices) -> View:
    shared = collection.running()
    assert shared
    refusal = []
    if (key := choices.unread.pop("key", None)) is not None:
        del st.query_params["key"]
        if shared.register.is_key(key):
            collection.become_host(shared)
            choices.unread.setdefault("part", "approve")
        else:
            refusal = [warning(WRONG_KEY)]
    # Faces that wait are never on a page that is being presented.
    is_host = collection.key() and choices.shown.get("present") != "1"
    if not is_host and "approve" in (choices.unread.get("part"), choices.latest.get("part")):
        choices.unread["part"] = "projector"
    tabs = TABS | ({"approve": "Approve"} if is_host else {})
    if st.session_state.get("part") not in tabs.values():
        st.session_state.pop("part", None)
    part = choices.select("Part", "part", tabs)
    yield Box(refusal)
    yield lead(
        "**The class becomes the data set:** each face that is given changes its eigenfaces."
    )
    yield Tabs(part, _tab(part.value, shared, choices))


def _tab(part: str, shared: ClassSet, choices: Choices) -> View:
    yield updates(shared.register, is_urgent=part != "give" or not shared.register.is_open)
    if part == "projector":
        address = next(iter(invitation.for_others()), None)
        yield from projector_view(shared, address and f"{address.rstrip('/')}/collect")
    elif part == "give":
        yield from giving.tab(shared, choices)
    else:
        yield from approval_tab.tab(shared)


COLLECT = Feature("collect", "Class", screen, head_scripts=["collect/js/owner.js"], uses_set=False)
