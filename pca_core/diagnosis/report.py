"""Present a diagnosis, as printed text and as a picture in a notebook."""

import base64
import io
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape

import numpy as np

from pca_core.arrays import Floats, at_unit_length
from pca_core.diagnosis.advice import Style, mend
from pca_core.diagnosis.conventions import arrangements
from pca_core.diagnosis.findings import TRAINING, Judgement
from pca_core.diagnosis.homework import ARRAYS, Homework
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.diagnosis.problem import Problem
from pca_core.diagnosis.style import style_of
from pca_core.exports.pictures import sheet
from pca_core.lesson.chapters import TITLES

SHOWN = 8  # eigenfaces
MOST_LISTED = 8  # names of arrays
WIDTH = 80  # letters
NO_CAUSE = "None of the known mistakes gives these numbers, so no cause is named."
LESSON = "http://localhost:8501/learn"  # where the command `eigenfaces` serves it
PRACTICE = "The file has no images, so the practice faces were assumed."
NOUNS = {"rebuilt": "reconstructions", "predicted": "predicted names", "test_images": "test set"}


@dataclass(frozen=True, eq=False)
class Verdicts:
    judged: Mapping[str, Judgement]
    not_judged: Mapping[str, str]  # with the reason
    conventions: tuple[str, ...] = ()  # beside those of each array

    @property
    def first_wrong(self) -> str | None:
        return next((name for name, each in self.judged.items() if each.findings), None)


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """This is what `diagnose` found. Print it for the report."""

    conventions: tuple[str, ...]  # that were seen, and are no mistakes
    _: KW_ONLY
    verdicts: Verdicts
    style: Style
    pictures: tuple[Floats, Floats] | None  # their eigenfaces, and the right ones
    assumes_practice_faces: bool = False
    other_arrays: tuple[str, ...] = ()  # of a file, whose names are not known

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Return the names of the mistakes, the earliest first."""
        return tuple(f.mistake for each in self.verdicts.judged.values() for f in each.findings)

    @property
    def ok(self) -> bool:
        return not self.mistakes

    @property
    def verdict(self) -> str:
        """Return the headline, with what was judged and what was not."""
        judged = self.verdicts.judged
        if first := self.verdicts.first_wrong:
            mistake = MISTAKES.get(self.mistakes[0])
            what = mistake.headline if mistake else "its cause is not one of the known ones"
            sentences = [f"The first mistake is in your {NOUNS.get(first, first)}: {what}."]
        else:
            nouns = [NOUNS.get(name, name) for name in judged]
            sentences = [f"Your {_listed(nouns)} {'is' if nouns == ['mean'] else 'are'} right."]
            absent = [name for name in ARRAYS[:-1] if name not in judged]
            if unseen := [*absent, *self.other_arrays[:MOST_LISTED]]:
                sentences.append(f"Not judged: {_listed(unseen)}.")
        return " ".join([*sentences, PRACTICE] if self.assumes_practice_faces else sentences)

    def __repr__(self) -> str:
        def text(label: str, words: str) -> str:
            start = f"  {label:<7}" if label else ""
            if label in ("Mend", " ", "Read"):
                return start + words
            return textwrap.fill(
                words, WIDTH, initial_indent=start, subsequent_indent=" " * len(start)
            )

        lines = [
            text(*line) for line in self._lines(lambda title, link: f"{title}: {link}", LESSON)
        ]
        return "\n".join([textwrap.fill(self.verdict, WIDTH), "", *lines])

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self.verdict)}</b></p>{self.details_html()}"

    def details_html(self, lesson: str = LESSON) -> str:
        """Return the report without its headline. `lesson` is the address of Learn."""

        def paragraph(label: str, words: str) -> str:
            # A line's first word hangs, wherever the page breaks it.
            look = "white-space: pre-wrap; margin: 0; padding-left: 9ch; text-indent: -9ch"
            start = f"  {label:<7}" if label else ""
            return (
                f'<p style="{look}">{start}{words if label == "Read" else escape(words) or " "}</p>'
            )

        def link(title: str, address: str) -> str:
            return f'<a href="{escape(address)}" target="_blank">{escape(title)}</a>'

        lines = "".join(paragraph(*line) for line in self._lines(link, lesson))
        parts = [f'<div style="font-family: monospace">{lines}</div>']
        for title, pictures in zip(
            ("Your eigenfaces", "The right ones"), self.pictures or (), strict=False
        ):
            png = io.BytesIO()
            sheet(pictures, range(1, len(pictures) + 1), signed=True).save(png, "PNG")
            source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
            parts.append(
                f'<p>{title}<br><img alt="{title}" src="{source}" style="max-width: 100%"></p>'
            )
        return "".join(parts)

    def _lines(self, link: Callable[[str, str], str], lesson: str) -> Iterator[tuple[str, str]]:
        """Yield each line's label, which may be empty, and its text."""
        is_first = True
        for name in ("test_images", *ARRAYS):
            if reason := self.verdicts.not_judged.get(name):
                yield "", f"{name}: not judged, as {reason}"
            if not (judgement := self.verdicts.judged.get(name)):
                continue
            if not judgement.findings:
                whose = "" if judgement.faces == TRAINING else f", for {judgement.faces}"
                yield "", f"{name}: {'right' if is_first else 'no further mistake'}{whose}"
            if judgement.remark:
                yield "Found", judgement.remark
            for finding in judgement.findings:
                is_first = False
                yield "", f"{name}: {finding.mistake}"
                yield "Found", finding.fact
                if not (mistake := MISTAKES.get(finding.mistake)):
                    yield "Cause", NO_CAUSE
                    continue
                yield "Cause", mistake.cause
                for place, line in enumerate(mend(finding.mistake, name, self.style)):
                    yield " " if place else "Mend", line
                chapter = f"{lesson}?chapter={mistake.chapter}"
                yield "Read", link(f"Chapter {TITLES[mistake.chapter]}", chapter)
        if self.other_arrays:
            others = _listed(self.other_arrays[:MOST_LISTED])
            yield "", f"{others}: not judged, as the name does not say what the array holds"
        if self.conventions:
            yield "", ""
            yield "", f"Conventions, which are fine: {'; '.join(self.conventions)}."


def report_of(homework: Homework, verdicts: Verdicts, problem: Problem, style: Style) -> Diagnosis:
    judged = verdicts.judged
    phrases = [phrase for judgement in judged.values() for phrase in judgement.conventions]
    phrases += [phrase for array in homework.arrays.values() for phrase in array.conventions]
    rows = judged["eigenfaces"].rows if "eigenfaces" in judged else None
    if rows is None and "eigenfaces" in homework.arrays:
        options = arrangements(homework.arrays["eigenfaces"], problem)
        rows = options[0].some(slice(SHOWN)) if options else None
    return Diagnosis(
        tuple(dict.fromkeys(filter(None, [*phrases, *verdicts.conventions]))),
        verdicts=verdicts,
        style=style_of(homework, problem, judged, style),
        pictures=None if rows is None else _pictures(rows[:SHOWN], problem),
    )


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _pictures(rows: Floats, problem: Problem) -> tuple[Floats, Floats] | None:
    """Return both at one length, and with the right ones' signs turned to match."""
    if not (shape := problem.shape):
        return None
    own = at_unit_length(np.nan_to_num(rows[: problem.rank], posinf=0, neginf=0))
    right = problem.V[: len(own)]
    right = right * np.where((own * right).sum(axis=1, keepdims=True) < 0, -1, 1)
    if problem.was_flat and _runs_by_columns(problem.mean, shape):
        own, right = (each.T.reshape(*shape, -1, order="F") for each in (own, right))
        return np.moveaxis(own, -1, 0), np.moveaxis(right, -1, 0)
    return own.reshape(-1, *shape), right.reshape(-1, *shape)


def _runs_by_columns(mean: Floats, shape: tuple[int, ...]) -> bool:
    """Tell the order of the pixels by the mean, which is rougher when read the wrong way."""
    by_rows, by_columns = (
        sum(np.abs(np.diff(picture, axis=axis)).sum() for axis in (0, 1))
        for picture in (mean.reshape(shape), mean.reshape(shape, order="F"))
    )
    return bool(by_columns < 0.9 * by_rows)
