"""Take a student's arrays, and show their diagnosis. Only the report is kept."""

import streamlit as st

from pages.server import budget, session_store
from pages.shell import drawing, uploads
from pages.view.blocks import Box, Text, caption, html
from pages.view.text import plain
from pca_core.diagnosis.files import MOST_BYTES, MOST_UNPACKED_BYTES, diagnose_file
from pca_core.images.archives import Upload
from pca_core.runtime import worker

NAME = "own-arrays"
WORKING_BYTES = 2 * MOST_UNPACKED_BYTES  # with the arrays' copies, as floats
SENT = (
    f"An .npz or .mat file, or a zip of CSV files, of up to {MOST_BYTES // 2**20} MB. It is read "
    "in the app’s memory, and dropped at once."
)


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
    diagnosis = diagnose_file(file)
    verdict = plain(f"{file.name}: {diagnosis.verdict}")
    return diagnosis.ok, verdict, diagnosis.details_html(lesson="learn")
