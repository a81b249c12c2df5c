"""What surrounds every page: its tab, logo, styles, credit and last-resort message."""

from pathlib import Path

import streamlit as st

from pages.browser import naming
from pages.shared import invitation, presenting, url_state
from pages.shared.text import plain
from pca_core import Dataset, InputError
from pca_core.datasets import BUILT_IN
from pca_core.exports.compact import display_size
from pca_core.runtime.fits import cached_model
from pca_core.runtime.hosting import HOSTED
from pca_core.runtime.paths import ASSETS

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
LOGO = (ASSETS / "logo.svg").read_text(encoding="utf-8")
SHEETS = sorted(Path(__file__).parent.glob("styles/*.css"))
# On one line, because Streamlit goes through the text line by line in every run.
STYLES = " ".join(word for sheet in SHEETS for word in sheet.read_text("utf-8").split())


def begin() -> None:
    st.set_page_config(page_title="Eigenfaces", page_icon=ICON, layout="wide")
    st.logo(LOGO, size="large")
    st.html(f"<style>{STYLES}</style>")


def end(dataset: Dataset) -> None:
    _credit(dataset)
    with st.container(horizontal=True, gap="medium", width="content", key="room"):
        invitation.button()
        presenting.button()
    url_state.publish(private=dataset.private and dataset.name != HOSTED)


def _credit(dataset: Dataset) -> None:
    count, h, w = dataset.images.shape
    notes = [f"{count:,} images, {h} pixels high and {w} wide."]
    if dataset.traits.prepared and not dataset.private:
        notes.append("They are reduced to fit quickly; the Data page has other sizes.")
    shown_h, shown_w = display_size(cached_model(dataset))
    if (shown_h, shown_w) != (h, w):
        notes.append(f"Pictures are shrunk to {shown_h} × {shown_w}, but numbers are not.")
    if dataset.traits.standardised:
        notes.append(
            "Each pixel is scaled to unit variance for the fit, and back for the pictures."
        )
    notes.append(f"{naming.title(dataset)}." if dataset.private else BUILT_IN[dataset.name].credit)
    with st.container(key="credit"):
        st.caption(" ".join(notes))


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which Streamlit still writes to the server's log."""
    if isinstance(error, InputError):
        st.warning(plain(str(error)))
    else:
        st.error("Something went wrong on this page. Reload it to start again.")
    return True
