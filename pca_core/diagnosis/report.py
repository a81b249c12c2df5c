"""A diagnosis, as it prints and as a notebook draws it."""

import base64
import io
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

import numpy as np

from pca_core.arrays import Floats, at_unit_length
from pca_core.diagnosis.conventions import Given, arrangements
from pca_core.diagnosis.findings import Finding, Judgement
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.diagnosis.problem import Problem
from pca_core.exports.pictures import sheet
from pca_core.lesson.chapters import TITLES

SHOWN = 8  # eigenfaces
WIDTH = 80  # letters
UNBROKEN = 10_000
NO_CAUSE = "None of the known mistakes gives these numbers, so no cause is named."


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis:
    """What `diagnose` found. Print it for the report."""

    conventions: tuple[str, ...]  # that were seen, and are no mistakes
    _stages: Mapping[str, tuple[Finding, ...] | None] = field(kw_only=True)  # None if not judged
    _pictures: tuple[Floats, Floats] | None = field(kw_only=True)  # theirs, and the right ones

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Their names, the earliest first."""
        return tuple(f.mistake for findings in self._stages.values() for f in findings or ())

    @property
    def ok(self) -> bool:
        return not self.mistakes

    @property
    def verdict(self) -> str:
        return "All that you gave is right." if self.ok else f"First mistake: {self.mistakes[0]}."

    def __repr__(self) -> str:
        return "\n".join([self.verdict, "", *self._lines(WIDTH)])

    def _lines(self, width: int) -> Iterator[str]:
        for stage, findings in self._stages.items():
            if findings is None:
                yield f"{stage}: not judged, as it follows from what is wrong above"
            elif not findings:
                yield f"{stage}: {'right' if self._is_first(stage) else 'no further mistake'}"
            for finding in findings or ():
                yield f"{stage}: {finding.mistake}"
                yield from _explained(finding, width)
        if self.conventions:
            yield ""
            yield textwrap.fill(
                f"Conventions, which are fine: {'; '.join(self.conventions)}.", width
            )

    def _is_first(self, stage: str) -> bool:
        """Whether no mistake comes before it."""
        names = list(self._stages)
        return not any(self._stages[earlier] for earlier in names[: names.index(stage)])

    def _repr_html_(self) -> str:
        return f"<p><b>{escape(self.verdict)}</b></p>{self.details_html()}"

    def details_html(self) -> str:
        # A line's first words hang, wherever the page breaks it.
        look = "white-space: pre-wrap; margin: 0; padding-left: 9ch; text-indent: -9ch"
        lines = "".join(
            f'<p style="{look}">{escape(line) or " "}</p>' for line in self._lines(UNBROKEN)
        )
        parts = [f'<div style="font-family: monospace">{lines}</div>']
        for title, pictures in zip(
            ("Your eigenfaces", "The right ones"), self._pictures or (), strict=False
        ):
            png = io.BytesIO()
            sheet(pictures, range(1, len(pictures) + 1), signed=True).save(png, "PNG")
            source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
            parts.append(
                f'<p>{title}<br><img alt="{title}" src="{source}" style="max-width: 100%"></p>'
            )
        return "".join(parts)


def report_of(
    given: Mapping[str, Given], judged: Mapping[str, Judgement], problem: Problem
) -> Diagnosis:
    phrases = [phrase for judgement in judged.values() for phrase in judgement.conventions]
    phrases += [phrase for array in given.values() for phrase in array.conventions]
    rows = judged["eigenfaces"].rows if "eigenfaces" in judged else None
    if rows is None and "eigenfaces" in given:
        rows = next(
            (option.some(slice(SHOWN)) for option in arrangements(given["eigenfaces"], problem)),
            None,
        )
    return Diagnosis(
        tuple(dict.fromkeys(filter(None, phrases))),
        _stages={name: judged[name].findings if name in judged else None for name in given},
        _pictures=None if rows is None else _pictures(rows[:SHOWN], problem),
    )


def _explained(finding: Finding, width: int) -> Iterator[str]:
    def labelled(label: str, text: str) -> str:
        return textwrap.fill(
            text, width, initial_indent=f"  {label:<7}", subsequent_indent=f"  {'':<7}"
        )

    yield labelled("Found", finding.fact)
    if not (mistake := MISTAKES.get(finding.mistake)):
        yield labelled("Cause", NO_CAUSE)
        return
    yield labelled("Cause", mistake.cause)
    for place, line in enumerate(mistake.mend.splitlines()):
        yield f"  {'' if place else 'Mend':<7}{line}"
    yield labelled("Read", f"Chapter {TITLES[mistake.chapter]}: /learn?chapter={mistake.chapter}")


def _pictures(rows: Floats, problem: Problem) -> tuple[Floats, Floats] | None:
    """At one length, and with the right ones' signs turned to match."""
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
    """Read the wrong way, the mean is rougher. A square one is only turned, and stays as it is."""
    by_rows, by_columns = (
        sum(np.abs(np.diff(picture, axis=axis)).sum() for axis in (0, 1))
        for picture in (mean.reshape(shape), mean.reshape(shape, order="F"))
    )
    return bool(by_columns < 0.9 * by_rows)
