"""Let a visitor choose who is who in their set, and correct it by hand."""

from typing import Any

import streamlit as st

from pages.browser import mounting
from pages.browser.parts import Parts
from pages.data import own_set, people_view
from pages.shell import drawing
from pages.view.text import plain
from pca_core.arrays import Array
from pca_core.images.dataset import UNNAMED
from pca_core.importing.apply.corrections import NOBODY, Corrections, alternatives, labels_of
from pca_core.importing.propose.grouping import Grouping, as_text
from pca_core.importing.propose.labels_from_paths import EACH_PHOTO
from pca_core.importing.propose.proposal import Proposal
from pca_core.importing.spelling import comparable, tidy

OFFERED = 3  # candidates that are shown with pictures
LONGEST_NAME = 100
HOW = (
    "Type over a name to rename a person, or give two people one name to merge them. "
    "Drag or click a photo to move it."
)


def show(proposal: Proposal, subjects: Array | None) -> None:
    corrections = own_set.corrections()
    if proposal.is_open and corrections.grouping is None:
        _ask(proposal)
        return
    offered = {grouping.label: _title(grouping) for grouping in alternatives(proposal)}
    proposed = proposal.who.people.label if proposal.who.people else NOBODY
    # The store holds the choice, because Streamlit forgets a control that has left the page.
    st.session_state["who"] = corrections.grouping or proposed
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    controls.selectbox(
        "Who is who",
        list(offered),
        format_func=offered.__getitem__,
        key="who",
        on_change=lambda: _choose(st.session_state["who"]),
        filter_mode=None,
        width=560,
    )
    if subjects is None:
        st.caption("A set without people works on every page but Recognise.")
        return
    people = people_view.people_in(subjects)
    pages = people_view.pages_of(people)
    page = 0
    if len(pages) > 1:
        spans = [f"{each[0][0]} to {each[-1][0]}" for each in pages]
        key = f"people-page-{st.session_state.get('proposal-token')}"
        st.session_state[key] = min(st.session_state.get(key, 0), len(pages) - 1)
        page = controls.selectbox(
            "People shown", range(len(pages)), format_func=spans.__getitem__, key=key, width=240
        )
    if corrections.renamed or corrections.moved:
        controls.button("Undo my changes", on_click=_choose, args=(corrections.grouping,))
    why = plain(proposal.who.why) if corrections.grouping is None else ""
    st.caption(f"{why} {HOW}")
    options = {
        "rows": [people_view.row(proposal.album, person) for person in pages[page]],
        "names": [name for name, _ in people],
        "unnamed": UNNAMED,
    }
    mounting.mount(Parts("people", ["data/people"], options=options, handlers={"edit": _edit}))


def _ask(proposal: Proposal) -> None:
    st.warning(f"**Who is who?** {plain(proposal.who.why)} Only Recognise needs to know.")
    candidates = proposal.who.candidates[:OFFERED]
    columns = st.columns(OFFERED) if candidates else []
    for place, (grouping, column) in enumerate(zip(candidates, columns, strict=False)):
        with column.container(border=True, gap="xsmall"):
            drawing.show(people_view.candidate(proposal.album, grouping))
            st.button(
                "Each row is one person",
                key=f"use-grouping-{place}",
                on_click=_choose,
                args=(grouping.label,),
            )
    row = st.container(horizontal=True)
    row.button("Each photo is a different person", on_click=_choose, args=(EACH_PHOTO,))
    row.button("Go on without people", on_click=_choose, args=(NOBODY,))


def _title(grouping: Grouping) -> str:
    is_plain = grouping.label in (NOBODY, EACH_PHOTO)
    return grouping.title if is_plain else f"{grouping.title}: {grouping.summary()}"


def _choose(label: str | None) -> None:
    own_set.correct(Corrections(label))


def _edit(edit: Any) -> None:
    """Rename a person or move a photo, as `js/people.js` asks."""
    corrections = own_set.corrections()
    proposal = own_set.proposal()
    subjects = labels_of(proposal, corrections).get("subject") if proposal else None
    if subjects is None or not isinstance(edit, dict):
        return
    typed = tidy(str(edit.get("to", "")))[:LONGEST_NAME] or UNNAMED
    others = set(as_text(subjects).tolist()) - {edit.get("person")}
    name = next((other for other in others if comparable(other) == comparable(typed)), typed)
    match edit:
        case {"photo": int(photo)} if 0 <= photo < len(subjects):
            own_set.correct(corrections.with_photo(photo, name))
        case {"person": str(person)} if person != UNNAMED:
            own_set.correct(corrections.with_name(person, name))
        case {"person": str()}:
            # Photos that are added later must not get this name too.
            for photo, subject in enumerate(as_text(subjects)):
                if subject == UNNAMED:
                    corrections = corrections.with_photo(photo, name)
            own_set.correct(corrections)
