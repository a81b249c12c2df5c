"""The ways to a chapter."""

import streamlit as st

from pages.browser.naming import worded
from pages.shared import url_state
from pca_core import Dataset
from pca_core.lesson import chapters
from pca_core.runtime.paths import PAGES

CHAPTERS = chapters.read("lesson")
TITLES = {
    name: chapter.title if name == "glossary" else f"{number}. {chapter.title}"
    for number, (name, chapter) in enumerate(CHAPTERS.items(), start=1)
}


def link_to(name: str, dataset: Dataset) -> None:
    label = worded(dataset, f"Why it works: chapter {TITLES[name].replace('. ', ', ', 1)}")
    st.page_link(
        PAGES / "learn/page.py",
        label=label,
        icon=":material/school:",
        query_params={"chapter": name},
    )


def choose() -> str:
    return url_state.stepper("Chapter", "chapter", TITLES)


def foot(name: str) -> None:
    url_state.neighbours("chapter", TITLES, name)
