"""Read the Markdown files of the lesson. docs/architecture.md gives their format."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from pca_core.runtime.paths import ASSETS

OPTION = re.compile(r"^- \[([ x])\] (.+?)\s+::\s+(.+?)(?=^- \[|\Z)", re.MULTILINE | re.DOTALL)
FORMULA = re.compile(r"```live\n(.*?)```\n?", re.DOTALL)
ANSWERS = re.compile(r"```answers\n(.*?)```\n?", re.DOTALL)
UNNUMBERED = ("exercises", "glossary")
CLOSING_STEPS = ("code", "question")  # every numbered chapter has these

Values = Mapping[str, object]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Option:
    right: bool
    text: str
    explanation: str


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    text: str
    formula: str  # for `pages/learn/js/formula.js`
    fold_outs: list[tuple[str, str]]  # title and text
    options: list[Option]
    answers: list[list[str]]  # to be typed: each is its label, its value and a hint


@dataclass(frozen=True)
class Chapter:
    title: str
    idea: str
    steps: dict[str, Step]


def fill(text: str, values: Values) -> str:
    """Put each value in the place of its @{name}, or of @{name:format}."""

    def written(place: re.Match[str]) -> str:
        value = values[place[1]]
        return format(value, place[2] or ("," if isinstance(value, int) else ""))

    return re.sub(r"@\{(\w+):?([^}]*)\}", written, text)


def by_key(pairs: Iterable[tuple[str, Value]]) -> dict[str, Value]:
    """Return steps or their labs as a dictionary, and refuse a key that comes twice."""
    found: dict[str, Value] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"Two steps have the key {key!r}. Rename one of them.")
        found[key] = value
    return found


def _chapters(sources: Mapping[str, str]) -> dict[str, Chapter]:
    """Read the chapters. A key names a lab, so it must not come twice in the whole lesson."""
    chapters = {name: _chapter(source) for name, source in sources.items()}
    steps = [pair for chapter in chapters.values() for pair in chapter.steps.items()]
    by_key((key, step) for key, step in steps if key not in CLOSING_STEPS)
    return chapters


def _chapter(source: str) -> Chapter:
    head, *sections = re.split(r"^## ", source, flags=re.MULTILINE)
    title, idea = head.removeprefix("# ").split("\n", 1)
    steps = by_key((step.key, step) for step in map(_step, sections))
    return Chapter(title, idea.strip(), steps)


def _step(section: str) -> Step:
    heading, body = section.split("\n", 1)
    title, key = heading.removesuffix("}").split(" {")
    options = [Option(mark == "x", *texts) for mark, *texts in OPTION.findall(body)]
    answers = [line.split(" | ") for line in "".join(ANSWERS.findall(body)).splitlines()]
    prose = ANSWERS.sub("", FORMULA.sub("", OPTION.sub("", body)))
    text, *folded = re.split(r"^### (.+)", prose, flags=re.M)
    fold_outs = list(zip(folded[::2], folded[1::2], strict=True))
    return Step(
        key, title, text.strip(), "".join(FORMULA.findall(body)), fold_outs, options, answers
    )


# In order, by their names in a link.
CHAPTERS = _chapters(
    {
        file.stem.split("-", 1)[1]: file.read_text("utf-8")
        for file in sorted((ASSETS / "lesson").glob("*.md"))
    }
)
TITLES = {
    name: chapter.title if name in UNNUMBERED else f"{number}. {chapter.title}"
    for number, (name, chapter) in enumerate(CHAPTERS.items(), start=1)
}
