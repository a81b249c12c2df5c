"""List the ways to read a file's arrays as a set of pictures, the likeliest first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Pixels, to_pixels
from pca_core.errors import InputError
from pca_core.importing.propose.array_axes import CHANNELS, as_images
from pca_core.importing.propose.names import PART
from pca_core.importing.propose.size_and_order import Layout, layouts_of
from pca_core.importing.read.arrays import Variable

NOT_FACES = re.compile(r"no[nt][ _-]?face", re.IGNORECASE)  # what a detector's set has beside faces
MOST_SETS = 8


@dataclass(frozen=True, eq=False)
class Reading:
    """A reading is one way to take images from a file: some variables, and their layout."""

    parts: tuple[Variable, ...]
    layout: Layout

    @property
    def name(self) -> str:
        return " + ".join(part.name for part in self.parts)

    @property
    def count(self) -> int:
        return sum(part.values.shape[self.layout.axis] for part in self.parts)

    def preview(self, count: int) -> list[Pixels]:
        images = self.layout.sample(_one_channel(self.parts[0].values), count)
        return list(to_pixels(255 * (images - images.min()) / (np.ptp(images) or 1)))


def readings_of(
    variables: Sequence[Variable], shape: tuple[int, int] | None = None, order: str | None = None
) -> list[Reading]:
    """Return the readings, the likeliest first. If there is none, raise an InputError."""
    counts = {v.values.size for v in variables if v.values.size == max(v.values.shape, default=0)}
    possible = sorted(_possible_sets(variables), key=lambda ps: -sum(p.values.size for p in ps))
    sets = []
    for parts in possible[:MOST_SETS]:
        values = _one_channel(parts[0].values)
        by_columns = parts[0].file.suffix.lower() == ".mat"
        if found := [
            Reading(parts, layout)
            for layout in layouts_of(values, counts, by_columns, shape)
            if order in (None, layout.order) and (parts[0].values.ndim < 4 or not layout.axis)
            if not parts[0].folded or parts[0].values.shape[layout.axis] == _folded_count(parts[0])
            if len({tuple(np.delete(part.values.shape, layout.axis)) for part in parts}) == 1
        ]:
            sets.append(found)
    if not sets:
        raise InputError(_why_none(variables, shape))

    def rank(found: list[Reading]) -> tuple[object, ...]:
        best = found[0]
        size = best.count * np.prod(best.layout.shape)
        is_no_face = bool(NOT_FACES.search(best.name))
        return is_no_face, not best.layout.like_pictures, -size, best.layout.roughness

    best, *others = sorted(sets, key=rank)
    likely = [r for r in best[2:] if r.layout.like_pictures or not best[0].layout.like_pictures]
    return [*best[:2], *(found[0] for found in others if found[0].layout.like_pictures), *likely]


def part_of(variable: Variable) -> tuple[str, str]:
    """Return the part that its name or its file's gives, such as "train", and the name's rest."""
    found = PART.search(variable.name) or PART.search(str(variable.file))
    rest = re.sub(r"(?<=[._ -])[._ -]+", "", PART.sub("", variable.name)).strip("._ -")
    return found[0].lower() if found else "", rest or variable.name


def _possible_sets(variables: Sequence[Variable]) -> Iterator[tuple[Variable, ...]]:
    groups: dict[tuple[str, int], dict[str, Variable]] = {}
    for variable in map(as_images, filter(may_be_images, variables)):
        if variable.values.ndim == 4 and variable.values.shape[3] not in CHANNELS:
            continue
        yield (variable,)
        if part := part_of(variable)[0]:
            rest = PART.sub("", variable.name).lower()
            groups.setdefault((rest, variable.values.ndim), {})[part] = variable
    for group in groups.values():
        if len(group) > 1:
            order = sorted(group, key=lambda part: ("tr", "va", "te").index(part[:2]))
            yield tuple(group[part] for part in order)


def may_be_images(variable: Variable) -> bool:
    shape = variable.values.shape
    if variable.values.dtype.kind not in "biuf" or 0 in shape or _is_one_photo(shape):
        return False
    return len(shape) in (3, 4) or (len(shape) == 2 and min(shape) > 1)


def _is_one_photo(shape: tuple[int, ...]) -> bool:
    return len(shape) == 3 and shape[2] in (3, 4) and min(shape[:2]) > 4


def _folded_count(variable: Variable) -> int:
    return len(next(iter(variable.folded.values())))


def _one_channel(values: Array) -> Array:
    """Return one channel, which is enough to judge by and needs no copy."""
    return values[..., min(1, values.shape[3] - 1)] if values.ndim == 4 else values


def _why_none(variables: Sequence[Variable], shape: tuple[int, int] | None) -> str:
    def why(variable: Variable) -> str:
        size = variable.values.shape
        kind = variable.values.dtype.kind
        if _is_one_photo(size):
            return f"Its shape {size} is 1 colour image, and PCA needs at least 2."
        other = f"It has shape {size}." if kind in "biuf" else "It holds no real numbers."
        return variable.problem or other

    largest = sorted(variables, key=lambda v: (not v.problem, -v.values.size))[:4]
    if len(variables) == 1 and variables[0].file.name in variables[0].problem:
        return variables[0].problem
    reasons = " ".join(f"“{variable.name}”: {why(variable)}" for variable in largest)
    of = " of {} × {}".format(*shape) if shape else ""
    return f"No images{of} were found. {reasons} Save a stack, or one image per row or column."
