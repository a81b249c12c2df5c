"""Taking a student's arrays, and showing their diagnosis. Only the report is kept."""

import streamlit as st

from pages.server import budget, session_store
from pages.shell import drawing, uploads
from pages.view.blocks import Box, Text, caption, html
from pages.view.text import plain
from pca_core.diagnosis.files import diagnose_file
from pca_core.images.archives import Upload, too_large
from pca_core.runtime import worker

NAME = "own-arrays"
MOST_BYTES = 100 * 2**20
MOST_VALUES = 5_000_000  # in one array: all of ORL has 4.1 million
WORKING_BYTES = 16 * 8 * MOST_VALUES  # its copies, as floats
SENT = "An .npz or .mat file of up to 100 MB. It is read in the app’s memory, and dropped at once."


def ask() -> None:
    controls = st.container()
    uploads.receive_all(NAME, _diagnose)
    with controls:
        uploads.button(NAME, "Your arrays", MOST_BYTES)
        drawing.show([caption(SENT)])
    if uploads.show_refusals(NAME):
        session_store.forget(NAME)  # or the last file's verdict would pass for this one's
    if report := session_store.things().get(NAME):
        is_right, verdict, markup = report
        drawing.show(
            [Text("success" if is_right else "warning", verdict), Box([html(markup)], "report")]
        )


def _diagnose(files: list[Upload]) -> None:
    with st.spinner("Diagnosing…"), budget.reserved(min(WORKING_BYTES, 40 * len(files[0].content))):
        session_store.things()[NAME] = worker.run(_report, files[0])


def _report(file: Upload) -> tuple[bool, str, str]:
    diagnosis = diagnose_file(file, _within_limit, MOST_VALUES)
    return diagnosis.ok, f"{plain(file.name)}: {diagnosis.verdict}", diagnosis.details_html()


def _within_limit(size: int) -> None:
    if size > WORKING_BYTES // 2:
        raise too_large(size, WORKING_BYTES // 2)
