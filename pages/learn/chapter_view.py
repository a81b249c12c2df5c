"""Show a chapter: each step's text beside its lab, then the code and the question."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pages.browser.naming import worded
from pages.browser.parts import Parts
from pages.learn import payloads  # noqa: F401 (registers its files)
from pages.learn.labs import (
    Lab,
    by_hand,
    compression,
    digits,
    exercises,
    faces,
    light,
    points,
    rank,
    today,
    trick,
    yourself,
)
from pages.view.blocks import (
    Box,
    Columns,
    FoldOut,
    Question,
    Text,
    View,
    Working,
    heading,
    lead,
    warning,
)
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.images.resize import size_within
from pca_core.lesson import chapters
from pca_core.lesson.chapters import CHAPTERS, Step, Values
from pca_core.lesson.faces import SMALL_PIXELS
from pca_core.runtime.fits import cached_model

LAB_MODULES = (
    faces,
    points,
    by_hand,
    trick,
    rank,
    light,
    compression,
    digits,
    yourself,
    today,
    exercises,
)
LABS: dict[str, Callable[[Step, Dataset, Choices], Lab]] = chapters.by_key(
    pair for module in LAB_MODULES for pair in module.LABS.items()
)
ABOUT_THE_SET = ("point", "centre", "faces", "trick", "rank", "light", "compression", "today")
TERM = re.compile(r"\[\[(?:([^|\]]+)\|)?([^\]]+)\]\]")
IF_COLOUR = re.compile(r"<<([^|]*)\|([^>]*)>>")
IN_THE_SETS_WORDS = re.compile(r"(?:\b[aA]\s+)?~(?:grey\s+)?\w+")
GLOSSARY = {
    term.lower(): " ".join(definition.split())
    for step in CHAPTERS["glossary"].steps.values()
    for term, definition in re.findall(r"^\*\*(.+?)\.\*\* (.+(?:\n.+)*)", step.text, re.MULTILINE)
}


@dataclass(frozen=True)
class Writer:
    """Turns the lesson's source into Markdown about one set."""

    dataset: Dataset

    def __call__(self, text: str, values: Values | None = None) -> str:
        model = cached_model(self.dataset)
        (n, h, w) = self.dataset.images.shape[:3]
        shape = {"n": n, "h": h, "w": w, "d": model.mean.size, "pixels": h * w, "rank": model.rank}
        small = {"shrunk_to": "shrunk to", "shrunken": "shrunken "}
        if size_within((h, w), SMALL_PIXELS) == (h, w):
            small = {"shrunk_to": "at", "shrunken": ""}
        text = IF_COLOUR.sub(r"\1" if self.dataset.is_colour else r"\2", text)
        text = TERM.sub(_glossary_link, chapters.fill(text, {**shape, **small, **(values or {})}))
        return IN_THE_SETS_WORDS.sub(self._worded, text)

    def _worded(self, marked: re.Match[str]) -> str:
        return worded(self.dataset, " ".join(marked[0].replace("~", "").split()))


def chapter_view(name: str, dataset: Dataset, choices: Choices) -> View:
    chapter = CHAPTERS[name]
    write = Writer(dataset)
    yield lead(write(chapter.idea))
    if name == "glossary":
        for step in chapter.steps.values():
            yield Box([Box(_closing(name, step, write), f"end-{step.key}")], f"terms-{step.key}")
        return
    for step in chapter.steps.values():
        if step.key in LABS:
            yield Working("Fitting…")
            shown, values = _lab(step, write, choices)
            words = _words(step, write, values, with_fold_outs=name != "exercises")
            if name == "exercises":
                shown = [*shown, *_fold_outs(step, write, {})]
            yield Box([Columns([words, shown], (1, 1.15), "large")], f"step-{step.key}")

    rest = [
        [Box(_closing(name, step, write), f"end-{step.key}")]
        for step in chapter.steps.values()
        if step.key not in LABS
    ]
    if rest:
        yield Box([Columns(rest, gap="large")], f"closing-{name}")


def lab_alone(name: str, dataset: Dataset, choices: Choices) -> View:
    """Yield one step's lab without its text. An exercise keeps its question."""
    steps = {key: step for key, step in CHAPTERS[name].steps.items() if key in LABS}
    if not steps:
        yield from chapter_view(name, dataset, choices)
        return
    step = steps[choices.select("Step", "step", {key: key for key in steps}).value]
    write = Writer(dataset)
    yield Working("Fitting…")
    shown, _ = _lab(step, write, choices)
    if any(isinstance(block, Parts) and block.dataset for block in shown):
        yield choices.connection(dataset)
    if name == "exercises":
        shown = [write(step.text), *shown, *_fold_outs(step, write, {})]
    yield Box([Box(shown, f"lab-{step.key}")], "alone")


def _lab(step: Step, write: Writer, choices: Choices) -> Lab:
    return LABS[step.key](replace(step, formula=write(step.formula)), write.dataset, choices)


def _fold_outs(step: Step, write: Writer, values: Values) -> list[FoldOut]:
    return [FoldOut(title, [write(text, values)]) for title, text in step.fold_outs]


def _words(step: Step, write: Writer, values: Values | None, with_fold_outs: bool) -> View:
    yield heading(write(step.title))
    if values is not None:
        yield write(step.text, values)
        if with_fold_outs:
            yield from _fold_outs(step, write, values)


def _closing(name: str, step: Step, write: Writer) -> View:
    yield heading(step.title)
    answers = {
        write(option.text): Text("success", f"**Right.** {write(option.explanation)}")
        if option.right
        else warning(f"**Not quite.** {write(option.explanation)}")
        for option in step.options
    }
    if answers:
        yield Question(f"question-{name}", " ".join(write(step.text).split()), answers)
    else:
        yield step.text if step.key == "code" else write(step.text)


def _glossary_link(match: re.Match[str]) -> str:
    """Return a link to the glossary, whose title `js/terms.js` shows in place."""
    shown = match[1] or match[2]
    term = " ".join(match[2].lower().split())
    return f'[{shown}](learn?chapter=glossary "{GLOSSARY[term]}")'
