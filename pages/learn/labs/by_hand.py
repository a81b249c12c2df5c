"""The worked example: the visitor's numbers, and every step of them written in LaTeX."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_DOWN, Context
from fractions import Fraction
from functools import partial

from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.shared.blocks import Block, Box, Button, Columns, warning
from pages.shared.choices import Choices
from pages.shared.text import plain
from pca_core import Dataset, InputError
from pca_core.lesson.by_hand import Exact, Worked, read_numbers, read_point, work
from pca_core.lesson.chapters import Step, Values

FIELDS = {"xs": "First coordinates", "ys": "Second coordinates", "new": "New point"}
THREE = ("5 10 12", "4 11 12", "8 6")
TEN = ("2.5 0.5 2.2 1.9 3.1 2.3 2 1 1.5 1.1", "2.4 0.7 2.9 2.2 3 2.7 1.6 1.1 1.6 0.9", "3 2")


def worked(step: Step, _set: Dataset, choices: Choices) -> Lab:
    fields = [choices.text(label, name, THREE[i]) for i, (name, label) in enumerate(FIELDS.items())]
    examples = [
        Button(title, dict(zip(FIELDS, numbers, strict=True)))
        for title, numbers in (("Three points", THREE), ("Ten points", TEN))
    ]
    divisor = choices.toggle("Divide by n", "over-n")
    blocks: list[Block] = [
        Columns([[field] for field in fields], (2, 2, 1), "small"),
        Box([*examples, divisor], row="center"),
    ]
    texts, over_n = [field.value for field in fields], divisor.value
    try:
        xs, ys, point = read_numbers(texts[0]), read_numbers(texts[1]), read_point(texts[2])
        result = work(xs, ys, over_n)
    except InputError as error:
        return [*blocks, warning(plain(str(error)))], None
    plot = lab(
        step.key,
        ["learn/worked"],
        points=[_floats(row) for row in result.points],
        mean=_floats(result.mean),
        axes=result.axes,
        point=_floats(point),
        rebuilt=result.reconstruction(point),
    )
    other = work(xs, ys, not over_n)
    return [*blocks, plot], {
        **_written(result, point, decimals="." in "".join(texts)),
        "other_divisor": other.divisor,
        "other_first": _rounded(other.eigenvalues[0]),
        "other_second": _rounded(other.eigenvalues[1]),
    }


def _written(result: Worked, point: Exact, decimals: bool) -> Values:
    exact = partial(_exact, decimals=decimals)
    centred, axis = result.centre(point), result.axes[0]
    names = ("a", "b", "c", "trace", "determinant", "discriminant")
    first, second = result.eigenvalues
    left = f"({exact(result.a)} - {_rounded(first)})\\,p + {_factor(exact(result.b))}\\,q"
    products = (
        f"{_factor(exact(entry))} \\cdot {_factor(_rounded(along))}"
        for entry, along in zip(centred, axis, strict=True)
    )
    return {
        **{name: exact(getattr(result, name)) for name in names},
        "b_factor": f"\\left({exact(result.b)}\\right)",
        "count": len(result.points),
        "divisor": result.divisor,
        "X": _matrix([map(exact, row) for row in result.points]),
        "mean": _matrix([map(exact, result.mean)]),
        "A": _matrix([map(exact, row) for row in result.centred]),
        "first": _rounded(first),
        "second": _rounded(second),
        "equation": left,
        "p": _rounded(result.solution[0]),
        "q": _rounded(result.solution[1]),
        "length": _rounded(result.length),
        "v1": _matrix([[_rounded(entry)] for entry in axis]),
        "v2": _matrix([[_rounded(entry)] for entry in result.axes[1]]),
        "point": _matrix([map(exact, point)]),
        "centred": _matrix([map(exact, centred)]),
        "products": " + ".join(products),
        "weight": _two_places(result.weight(point)),
        "rebuilt": _matrix([map(_two_places, result.reconstruction(point))]),
    }


def _exact(value: Fraction, decimals: bool) -> str:
    """A fraction, or for decimal input, a decimal whose dots say that it goes on."""
    if value.denominator == 1:
        return str(value)
    if not decimals:
        return f"{'-' * (value < 0)}\\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    short, long = (
        Context(max(digits, len(str(abs(int(value)))) + 1), ROUND_DOWN).divide(
            *value.as_integer_ratio()
        )
        for digits in (4, 7)
    )
    return f"{long:f}" if long == value else f"{short:f}\\ldots"


def _rounded(value: float) -> str:
    return f"{value:z.{2 if abs(value) >= 10 else _places(value, 3)}f}".rstrip("0").removesuffix(
        "."
    )


def _two_places(value: float) -> str:
    return f"{value:z.{_places(value, 2)}f}"


def _places(value: float, usual: int) -> int:
    """More for a small number, which would otherwise show as 0."""
    return max(usual, 1 - math.floor(math.log10(abs(value)))) if abs(value) > 1e-14 else usual


def _factor(text: str) -> str:
    return f"({text})" if text.startswith("-") else text


def _matrix(rows: Sequence[Iterable[str]]) -> str:
    lines = " \\\\ ".join(" & ".join(row) for row in rows)
    return f"{{\\def\\arraystretch{{1.2}} \\begin{{bmatrix}} {lines} \\end{{bmatrix}}}}"


def _floats(point: Exact) -> list[float]:
    return [float(entry) for entry in point]


LABS = {"worked": worked}
