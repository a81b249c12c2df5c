"""Trying the recogniser on one probe at a time. `live/parts/recognise/` draws it."""

import numpy as np
import streamlit as st

from pages.browser import host
from pages.browser.naming import counted
from pages.recognise import enrolment, payloads
from pages.shared import url_state, visitor_photo
from pca_core import Dataset
from pca_core.faces.alignment import find_frame
from pca_core.recognition import non_faces
from pca_core.recognition.demonstration import Demonstration, demonstration

PARTS = ["recognise/probes", "recognise/verdict", "recognise/map", "recognise/tally"]
THRESHOLD = r"[0-2](\.\d{1,3})?"


def show(dataset: Dataset) -> None:
    with st.spinner("Enrolling…"):
        shown = demonstration(dataset)
    desk, recogniser, evidence = st.container(), shown.recogniser, shown.evidence

    options = _options(shown)
    yours: list[list[object]] = []
    if frame := find_frame(dataset):
        st.subheader("Try it on yourself", anchor=False)
        enrolling, probing = st.columns(2, gap="large")
        with enrolling:
            own = enrolment.ask(frame)
        if len(own):
            recogniser = recogniser.with_person(own, "You")
            evidence = recogniser.evidence(shown.probes)
            options["own"] = [payloads.probe(recogniser, image) for image in own]
        with probing:
            st.markdown("**2. Give another photo** as the probe: of you, or of anything.")
            visitor_photo.offer()
        if photo := visitor_photo.current():
            image = visitor_photo.in_frame(photo, frame)
            options["photo"] = {"token": photo.token, **payloads.probe(recogniser, image)}
            yours = payloads.rows(recogniser.evidence(image))

    with desk:
        host.show(dataset, "desk", PARTS, {**options, "evidence": payloads.rows(evidence) + yours})
    _explain(shown)


def _options(shown: Demonstration) -> dict[str, object]:
    kinds = {
        "tested": shown.tested.tolist(),
        "stranger": shown.strangers.tolist(),
        "thing": shown.things,
    }
    return {
        "k": shown.recogniser.k,
        "enrolled": shown.enrolled.tolist(),
        "probes": [[kind, what] for kind, probes in kinds.items() for what in probes],
        "calibrated": {
            "known": round(shown.recogniser.known_within, 4),
            "face": round(shown.recogniser.space.threshold, 4),
        },
        "linked": {
            "probe": url_state.recall_number("probe", len(shown.probes) - 1, default=0),
            "known": url_state.recall_text("near", THRESHOLD),
            "face": url_state.recall_text("space", THRESHOLD),
        },
    }


def _explain(shown: Demonstration) -> None:
    people = counted(len(np.unique(shown.recogniser.subjects)), "person", "people")
    who, whether = st.container(key="notes").columns(2, gap="large")
    who.markdown(
        f"**Who is it?** The eigenfaces come from {len(shown.enrolled):,} enrolled photos of "
        f"{people}. A probe’s {shown.recogniser.k} weights are compared with theirs by angle: the "
        "distance is 1 − cos. The threshold accepts seven in eight enrolled photos when each is "
        "left out in turn. A small distance is no proof of who someone is."
    )
    whether.markdown(
        "**Is it a face?** Face space is all that the eigenfaces can rebuild. A bare wall is "
        "rebuilt very well, so this test has its own eigenfaces, of small pictures whose "
        "brightness and contrast are evened out. Its threshold lies just beyond the distances of "
        "enrolled people who are left out in turn."
    )
    st.caption(non_faces.CREDIT)
