"""Read a student's arrays from a file or a folder. Nothing in it is unpickled or run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pca_core.arrays import Array
from pca_core.diagnosis.advice import MATLAB, Style
from pca_core.diagnosis.diagnosing import diagnosis_of
from pca_core.diagnosis.homework import ARRAYS, homework_of
from pca_core.diagnosis.names import meanings_of
from pca_core.diagnosis.practice import practice_faces
from pca_core.diagnosis.problem import Problem, problems_in
from pca_core.diagnosis.report import PRACTICE, Diagnosis
from pca_core.errors import InputError
from pca_core.images.archives import UNREADABLE, Member, Source, damaged, members_of, too_large
from pca_core.importing.propose.table_header import BLANKS, sheet_of
from pca_core.importing.read.arrays import ARRAY_READERS, Tally, Variable, unusable
from pca_core.importing.read.tables import Table

MOST_BYTES = 150 * 2**20  # of a file. All of ORL's arrays, as floats, take two thirds of that.
MOST_VALUES = 5_000_000  # in one array: all of ORL has 4.1 million
MOST_UNPACKED_BYTES = 8 * 8 * MOST_VALUES
HOW_TO_SAVE = (
    'Save your arrays with np.savez("mine.npz", mean=mean, eigenfaces=V), or in MATLAB and Octave '
    "with save('-v7', 'mine.mat', 'mu', 'V')."
)


@dataclass(frozen=True, eq=False)
class Submission:
    arrays: Mapping[str, Array]  # by the names of `diagnose`'s arguments
    others: tuple[str, ...]  # the names of arrays that are not understood
    style: Style

    def problems(self) -> Iterable[Problem]:
        """Return the ways to read its images. Without any, they are the practice faces."""
        if "images" not in self.arrays:
            return problems_in(practice_faces().images, None)
        shape = None
        if (sides := self.arrays.get("shape")) is not None:
            if sides.dtype.kind not in "iuf" or not (sides % 1 == 0).all():
                raise InputError("shape must hold whole numbers, as in (112, 92).")
            shape = tuple(int(side) for side in sides.ravel())  # MATLAB's numbers are floats
        return problems_in(self.arrays["images"], shape)

    def diagnosis(self, problems: Iterable[Problem] | None = None) -> Diagnosis:
        is_practice = problems is None and "images" not in self.arrays
        known = {} if "images" in self.arrays else {"subjects": practice_faces().labels["subject"]}
        homework = homework_of({**known, **self.arrays})
        try:
            diagnosis = diagnosis_of(homework, problems or self.problems(), self.style)
        except InputError as error:
            raise InputError(f"{error} {PRACTICE}" if is_practice else str(error)) from error
        return replace(diagnosis, assumes_practice_faces=is_practice, other_arrays=self.others)


def diagnose_file(source: Source) -> Diagnosis:
    """Return the diagnosis of an .npz or .mat file, or of a folder with a CSV file an array."""
    return submission_in(source).diagnosis()


def submission_in(source: Source) -> Submission:
    variables = {variable.name: variable for variable in _variables_in(source)}
    meanings = meanings_of(list(variables))
    for name in meanings.values():
        if variables[name].problem:
            raise InputError(f"{name}: {variables[name].problem}")
    if not meanings.keys() & set(ARRAYS):
        if problem := next((each.problem for each in variables.values() if each.problem), None):
            raise InputError(problem)
        has = (
            f"It has {', '.join(list(variables)[:8])}."
            if variables
            else "It is not an .npz or .mat file, or it is empty."
        )
        raise InputError(
            f"{source.name} has no array called {', '.join(ARRAYS)}. {has} {HOW_TO_SAVE}"
        )

    arrays = {meaning: variables[name].values for meaning, name in meanings.items()}
    others = tuple(name for name in variables if name not in meanings.values())
    # MATLAB saves a variable under its own name, whereas np.savez is told a new one.
    is_matlab = any(each.file.suffix.lower() == ".mat" for each in variables.values())
    return Submission(arrays, others, Style(MATLAB, names=meanings) if is_matlab else Style())


def _variables_in(source: Source) -> list[Variable]:
    def claim(size: int) -> None:
        if size > MOST_UNPACKED_BYTES:
            raise too_large(size, MOST_UNPACKED_BYTES)

    packed = sorted(source.rglob("*.npz")) if isinstance(source, Path) and source.is_dir() else []
    tally = Tally(claim, MOST_VALUES)
    variables = []
    with members_of([source, *packed]) as members:
        for member in members:
            if read := {**ARRAY_READERS, ".csv": _from_csv}.get(member.name.suffix.lower()):
                variables += read(member, tally)
    return variables


def _from_csv(member: Member, tally: Tally) -> list[Variable]:
    """Read one array, without the header and the row names that R and pandas write."""
    file = member.name
    tally.add(file.name, member.size)
    try:
        sheet = sheet_of(Table(file, member.read()))
        rows = []
        for _, cells in sheet.rows():
            rows.append(cells)
            tally.check_shape(file.stem, (len(rows), len(sheet.names) - 1))
    except InputError as error:
        return [unusable(file, str(error))]
    except UNREADABLE:
        return [unusable(file, str(damaged(file.name)))]
    if len(set(map(len, rows))) > 1:
        return [unusable(file, f"The rows of {file.name} differ in length.")]
    has_row_names = sheet.first_row > 1 and sheet.names[0] == "column 1" and len(sheet.names) > 1
    rows = [cells[has_row_names:] for cells in rows]
    if sheet.kinds[-1] != "number":
        return [Variable(file.stem, file, np.array(rows))]
    try:
        values = [[_number(cell) for cell in cells] for cells in rows]
    except ValueError as error:
        return [unusable(file, f"{file.name} has a cell that is not a number: {error}.")]
    return [Variable(file.stem, file, np.array(values))]


def _number(cell: str) -> float:
    return np.nan if cell.lower() in BLANKS else float(cell.replace(",", "."))
