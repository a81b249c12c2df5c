"""Mark a class's submissions against a teacher's solution."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from pca_core.arrays import Array
from pca_core.diagnosis.conventions import is_near
from pca_core.diagnosis.files import Submission, submission_in
from pca_core.diagnosis.findings import Judgement
from pca_core.diagnosis.homework import ARRAYS, is_centred, rows_of_test_set
from pca_core.diagnosis.names import meaning_of
from pca_core.diagnosis.problem import Problem
from pca_core.errors import InputError
from pca_core.exports.tables import text_table
from pca_core.images.archives import is_junk, printable
from pca_core.importing.propose.grouping import as_text
from pca_core.importing.spelling import natural_order

RIGHT = "right"
WRONG = "wrong"
UNUSABLE = "unusable"
MISSING = "missing"
NOT_JUDGED = "not judged"
TOLERANCE = 1e-4


@dataclass(frozen=True)
class Mark:
    file: str
    verdict: str
    arrays: Mapping[str, str]  # for each one that is required
    mistakes: str  # their names, or why the file cannot be used
    report: str = ""


class ModelAnswer:
    """This is a teacher's file, which fixes the images, the required arrays and their k."""

    def __init__(self, path: Path) -> None:
        self._own = submission_in(path)
        for problem in self._own.problems():
            self._problem = problem
            if (diagnosis := self._own.diagnosis([problem])).ok:
                break
        else:
            raise InputError(f"The solution {path.name} is not right itself. {diagnosis}")
        self._due = diagnosis.verdicts.judged
        self.required = list(self._due)

    def mark(self, submission: Submission, file: str) -> Mark:
        problem = self._problem_of(submission)
        if not problem:
            report = "The submission has other images than the solution."
            return Mark(
                file, WRONG, dict.fromkeys(self.required, NOT_JUDGED), "other-images", report
            )
        kept = {name: v for name, v in submission.arrays.items() if name in self.required}
        given = {name: v for name, v in self._own.arrays.items() if name not in ARRAYS}
        if problem is not self._problem and "test_images" in submission.arrays:
            given["test_images"] = submission.arrays["test_images"]
        diagnosis = replace(submission, arrays=given | kept).diagnosis([problem]) if kept else None
        judged = diagnosis.verdicts.judged if diagnosis else {}

        cells = {}
        mistakes = list(diagnosis.mistakes) if diagnosis else []
        for name in self.required:
            if name not in judged:
                cells[name] = NOT_JUDGED if name in kept else MISSING
                mistakes += [] if name in kept else [f"missing-{name}"]
                continue
            differences = (
                [] if judged[name].findings else self._differences(name, judged[name], kept)
            )
            cells[name] = WRONG if judged[name].findings or differences else RIGHT
            mistakes += differences
        verdict = RIGHT if set(cells.values()) == {RIGHT} else WRONG
        return Mark(file, verdict, cells, " ".join(dict.fromkeys(mistakes)), str(diagnosis or ""))

    def _differences(self, name: str, own: Judgement, arrays: Mapping[str, Array]) -> list[str]:
        """Return how an array that is right in itself is not the one that was asked for."""
        due = self._due[name]
        if name == "predicted":
            theirs, ours = (as_text(each[name].ravel()) for each in (arrays, self._own.arrays))
            return [] if np.array_equal(theirs, ours) else ["other-rule"]
        if own.faces != due.faces:
            return ["other-faces"]
        # A solver gives all the eigenvalues at once, so more of them is no fault.
        has_more = name == "variances" and (own.k or 0) > (due.k or 0)
        return [] if own.k == due.k or has_more else ["wrong-k"]

    def _problem_of(self, submission: Submission) -> Problem | None:
        """Return the problem to judge it by, or None if it has other images than the solution."""
        due = self._problem
        own: Problem | None = due
        if "images" in submission.arrays:
            alike = (each for each in submission.problems() if _are_same_images(each, due))
            own = next(alike, None)
        if not own:
            return None
        tests = [each.arrays.get("test_images") for each in (submission, self._own)]
        if tests[0] is not None and tests[1] is not None and not is_centred(own):
            lengths = [
                np.linalg.norm(rows, axis=1) / np.linalg.norm(problem.mean)
                for test, problem in zip(tests, (own, due), strict=True)
                if (rows := rows_of_test_set(test, problem)) is not None
            ]
            if lengths[0].shape != lengths[1].shape or not is_near(
                lengths[0], lengths[1], TOLERANCE
            ):
                return None
        # The solution's own problem knows the mean, and the layout of its test images.
        needs_solutions = is_centred(own) or (tests[0] is None and tests[1] is not None)
        return due if needs_solutions else own


def _are_same_images(own: Problem, due: Problem) -> bool:
    """Compare images in a way that no unit and no order of the pixels changes."""
    if (own.n, own.d, own.rank) != (due.n, due.d, due.rank):
        return False
    for unit in due.units:
        lengths = np.linalg.norm(own.A, axis=1) / unit, np.linalg.norm(due.A, axis=1)
        has_same_mean = is_near(np.sort(own.mean) / unit, np.sort(due.mean), TOLERANCE)
        has_same_spread = is_near(own.eigenvalues / unit**2, due.eigenvalues, TOLERANCE)
        if is_near(*lengths, TOLERANCE) and has_same_spread and (has_same_mean or is_centred(own)):
            return True
    return False


def submissions_in(path: Path, others: Sequence[Path] = ()) -> list[Path]:
    """Return a folder's submissions, without the `others`, or the path if it is one itself."""
    if not path.is_dir():
        return [path]
    left_out = {other.resolve() for other in others}
    entries = [
        entry
        for entry in sorted(path.iterdir(), key=lambda entry: natural_order(entry.name))
        if not is_junk(entry.name) and entry.resolve() not in left_out
    ]
    arrays = [entry.stem for entry in entries if entry.suffix.lower() in (".csv", ".npy")]
    return [path] if any(meaning_of(name) in ARRAYS for name in arrays) else entries


def marks_for(paths: Sequence[Path], solution: ModelAnswer | None) -> Iterator[Mark]:
    """Yield a mark for each submission. Without a solution, whatever it holds is judged."""
    for path in paths:
        name = printable(path.name)
        try:
            submission = submission_in(path)
            yield solution.mark(submission, name) if solution else _mark_alone(submission, name)
        except InputError as error:
            yield Mark(name, UNUSABLE, {}, str(error), str(error))
        except (ArithmeticError, LookupError, MemoryError, TypeError, ValueError) as error:
            # One student's odd arrays must not stop the marking of the others.
            reason = f"Its arrays could not be judged: {error}"
            yield Mark(name, UNUSABLE, {}, reason, reason)


def marks_csv(marks: Sequence[Mark], required: Sequence[str]) -> bytes:
    rows = (
        [mark.file, mark.verdict, *(mark.arrays.get(name, "") for name in required), mark.mistakes]
        for mark in marks
    )
    return text_table(["file", "verdict", *required, "mistakes"], rows)


def _mark_alone(submission: Submission, file: str) -> Mark:
    diagnosis = submission.diagnosis()
    cells = {
        name: WRONG if each.findings else RIGHT for name, each in diagnosis.verdicts.judged.items()
    }
    cells |= dict.fromkeys(diagnosis.verdicts.not_judged, NOT_JUDGED)
    verdict = RIGHT if diagnosis.ok else WRONG
    return Mark(file, verdict, cells, " ".join(diagnosis.mistakes), str(diagnosis))
