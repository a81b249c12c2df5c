"""A chapter on screen: each step's text beside its lab, then the code and the question."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import streamlit as st

from pages.browser.naming import worded
from pages.learn.labs import by_hand, compression, digits, faces, points, rank, trick
from pages.learn.navigation import CHAPTERS
from pca_core import Dataset
from pca_core.lesson import chapters
from pca_core.lesson.chapters import Step, Values
from pca_core.runtime.fits import cached_model

# A lab draws itself, and returns the values that its step's text needs, or None if it has none
# to give and has said why.
Lab = Callable[[Step, Dataset], Values | None]
LABS: dict[str, Lab] = {
    **faces.LABS,
    **points.LABS,
    **by_hand.LABS,
    **trick.LABS,
    **rank.LABS,
    **compression.LABS,
    **digits.LABS,
}
ABOUT_THE_SET = ("point", "centre", "faces", "trick", "rank", "compression")
TERM = re.compile(r"\[\[(?:([^|\]]+)\|)?([^\]]+)\]\]")
GLOSSARY = {
    term.lower(): " ".join(definition.split())
    for step in CHAPTERS["glossary"].steps.values()
    for term, definition in re.findall(r"^\*\*(.+?)\.\*\* (.+(?:\n.+)*)", step.text, re.MULTILINE)
}


@dataclass(frozen=True)
class Writer:
    """Turns the lesson's source into Markdown about one set."""

    dataset: Dataset
    about_the_set: bool

    def __call__(self, text: str, values: Values | None = None) -> str:
        n, h, w = self.dataset.images.shape
        shape = {"n": n, "h": h, "w": w, "d": h * w, "rank": cached_model(self.dataset).rank}
        text = TERM.sub(_glossary_link, chapters.fill(text, {**shape, **(values or {})}))
        return worded(self.dataset, text) if self.about_the_set else text


def show(name: str, dataset: Dataset) -> None:
    chapter, write = CHAPTERS[name], Writer(dataset, name in ABOUT_THE_SET)
    st.container(key="lead").markdown(write(chapter.idea))
    for step in chapter.steps.values():
        if step.key in LABS:
            _step_with_lab(step, write)

    rest = [step for step in chapter.steps.values() if step.key not in LABS]
    columns = st.container(key=f"closing-{name}").columns(len(rest), gap="large")
    for step, column in zip(rest, columns, strict=True):
        with column:
            st.subheader(step.title, anchor=False)
            if step.options:
                _question(name, step, write)
            else:
                st.markdown(step.text if step.key == "code" else write(step.text))


def _step_with_lab(step: Step, write: Writer) -> None:
    words, lab = st.container(key=f"step-{step.key}").columns([1, 1.15], gap="large")
    with lab:
        values = LABS[step.key](replace(step, formula=write(step.formula)), write.dataset)
    with words:
        st.subheader(write(step.title), anchor=False)
        if values is not None:
            st.markdown(write(step.text, values))
            for title, text in step.fold_outs:
                st.expander(title).markdown(write(text, values))


def _question(name: str, step: Step, write: Writer) -> None:
    options = {write(option.text): option for option in step.options}
    question = " ".join(write(step.text).split())
    answer = st.radio(question, list(options), index=None, key=f"question-{name}")
    if answer and options[answer].right:
        st.success(f"**Yes.** {write(options[answer].explanation)}")
    elif answer:
        st.warning(f"**Not quite.** {write(options[answer].explanation)}")


def _glossary_link(match: re.Match[str]) -> str:
    """`live/parts/lesson/terms.js` shows the link's title in place."""
    shown, term = match[1] or match[2], " ".join(match[2].lower().split())
    return f'[{shown}](learn?chapter=glossary "{GLOSSARY[term]}")'
