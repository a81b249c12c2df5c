"""A mode for the projector. `presenting.css` does the rest."""

from pathlib import Path

import streamlit as st

from pages.shared import url_state

NAME = "present"
# Sent only while presenting: a rule that watched the page for a marker would slow every redraw.
STYLES = Path(__file__).with_suffix(".css").read_text("utf-8")


def begin() -> None:
    """Early in the run, so that a slow page does not first appear in the other mode."""
    url_state.keep(NAME, f"{is_on():d}", "0")
    if is_on():
        st.html(f"<style>{STYLES}</style>")


def is_on() -> bool:
    return url_state.recall(NAME, ("0", "1"), "0") == "1"


def button() -> None:
    label, icon = ("Stop presenting", "close_fullscreen") if is_on() else ("Present", "co_present")
    st.button(
        label,
        key="present",
        on_click=url_state.remember,
        args=(NAME, f"{not is_on():d}"),
        icon=f":material/{icon}:",
        type="tertiary",
    )
