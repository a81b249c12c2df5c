"""A mode for the projector. `styles/presenting.css` does the rest, while its marker is there."""

import streamlit as st

from pages.widgets import address

NAME = "present"


def begin() -> None:
    """Early in the run, so that a slow page does not first appear in the other mode."""
    address.keep(NAME, f"{is_on():d}", "0")
    st.container(key="unseen-mode").html('<b class="presenting"></b>' if is_on() else "<b></b>")


def is_on() -> bool:
    return address.recall(NAME, ("0", "1"), "0") == "1"


def button() -> None:
    label, icon = ("Stop presenting", "close_fullscreen") if is_on() else ("Present", "co_present")
    st.button(
        label,
        key="present",
        on_click=address.remember,
        args=(NAME, f"{not is_on():d}"),
        icon=f":material/{icon}:",
        type="tertiary",
    )
