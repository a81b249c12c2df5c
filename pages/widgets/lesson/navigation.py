"""The ways to a chapter."""

import streamlit as st

from pages.widgets import address
from pages.widgets.naming import worded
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
        PAGES / "learn.py", label=label, icon=":material/school:", query_params={"chapter": name}
    )


def choose() -> str:
    return address.stepper("Chapter", "chapter", TITLES)


def foot(name: str) -> None:
    address.neighbours("chapter", TITLES, name)
