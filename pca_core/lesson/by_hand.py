"""PCA of a few points in the plane, in exact fractions for as long as that is possible."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from pca_core.errors import InputError

MOST_POINTS, LONGEST_TEXT = 12, 500
THOUSANDS = re.compile(r"(?<![\d./])\d,\d{3}(?!\d)|\d+,0\d+")
NUMBER = re.compile(r"[-+]?(\d{1,4}\.?|\d{0,4}\.\d{1,3}|\d{1,3}/[1-9]\d?)", re.ASCII)

Exact = tuple[Fraction, Fraction]
Rounded = tuple[float, float]


@dataclass(frozen=True)
class Worked:
    """Every intermediate result. The covariance matrix is [[a, b], [b, c]]."""

    points: list[Exact]
    mean: Exact
    centred: list[Exact]
    divisor: int
    a: Fraction
    b: Fraction
    c: Fraction

    @property
    def trace(self) -> Fraction:
        return self.a + self.c

    @property
    def determinant(self) -> Fraction:
        return self.a * self.c - self.b**2

    @property
    def discriminant(self) -> Fraction:
        return self.trace**2 - 4 * self.determinant

    @property
    def eigenvalues(self) -> Rounded:
        """The roots of lambda^2 - trace lambda + determinant = 0."""
        larger = (self.trace + math.sqrt(self.discriminant)) / 2
        return larger, self.determinant / larger

    @property
    def solution(self) -> Rounded:
        """A solution (p, q) of (a - lambda) p + b q = 0 and b p + (c - lambda) q = 0."""
        if self.b == 0:
            return (1.0, 0.0) if self.a >= self.c else (0.0, 1.0)
        return 1.0, (self.eigenvalues[0] - self.a) / self.b

    @property
    def length(self) -> float:
        return math.hypot(*self.solution)

    @property
    def axes(self) -> tuple[Rounded, Rounded]:
        p, q = (entry / self.length for entry in self.solution)
        return (p, q), (-q, p)

    def centre(self, point: Exact) -> Exact:
        return point[0] - self.mean[0], point[1] - self.mean[1]

    def weight(self, point: Exact) -> float:
        (x, y), (p, q) = self.centre(point), self.axes[0]
        return x * p + y * q

    def reconstruction(self, point: Exact) -> Rounded:
        weight, (p, q) = self.weight(point), self.axes[0]
        return self.mean[0] + weight * p, self.mean[1] + weight * q


def work(xs: list[Fraction], ys: list[Fraction], over_n: bool) -> Worked:
    n = len(xs)
    if n != len(ys):
        raise InputError(f"There are {n} first and {len(ys)} second coordinates. Give as many.")
    if not 2 <= n <= MOST_POINTS:
        raise InputError(f"Give 2 to {MOST_POINTS} points, not {n}.")
    points = list(zip(xs, ys, strict=True))
    if len(set(points)) == 1:
        raise InputError("All the points are the same, so they have no axis. Move one.")
    mean = Fraction(sum(xs), n), Fraction(sum(ys), n)
    centred = [(x - mean[0], y - mean[1]) for x, y in points]
    divisor = n if over_n else n - 1
    a, b, c = (
        Fraction(sum(row[i] * row[j] for row in centred), divisor)
        for i, j in [(0, 0), (0, 1), (1, 1)]
    )
    return Worked(points, mean, centred, divisor, a, b, c)


def read_numbers(text: str) -> list[Fraction]:
    """Whole numbers, decimals or fractions, with spaces or commas between them."""
    text = text.replace("−", "-").strip()
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is {len(text):,} characters. Give at most {MOST_POINTS} numbers.")
    if found := THOUSANDS.search(text):
        raise InputError(
            f"“{found[0]}” could be one number or two. Drop the comma, or add a space."
        )
    if re.search(r"\d,\d", text) and re.search(r"[\s;]", text):
        raise InputError("A comma inside a number is unclear here. Write 2.5, not 2,5.")
    words = re.findall(r"[^\s,;()]+", text)
    for word in words:
        if not NUMBER.fullmatch(word):
            raise InputError(
                f"“{word[:20]}” is not a number that fits here. Write such as 12, -2.5 or 1/3, "
                "below 10000 and with up to three decimals."
            )
    return [Fraction(word) for word in words]


def read_point(text: str) -> Exact:
    numbers = read_numbers(text)
    if len(numbers) != 2:
        raise InputError(f"The new point needs 2 numbers, not {len(numbers)}.")
    return numbers[0], numbers[1]
