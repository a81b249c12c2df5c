"""Print and write the results of `eigenfaces --diagnose`."""

import os
import sys
from pathlib import Path

from pca_core.diagnosis import marking
from pca_core.diagnosis.homework import ARRAYS
from pca_core.errors import InputError
from pca_core.images.archives import user_path

EXIT_STATUS = {marking.RIGHT: 0, marking.WRONG: 1, marking.UNUSABLE: 2}


def run(path: str, against: str | None, table: str | None) -> int:
    """Return the exit status: 0 if all is right, 1 if not, and 2 if nothing could be judged."""
    try:
        return _run(_existing(path), _existing(against) if against else None, table)
    except InputError as error:
        _say(str(error), is_error=True)
        return EXIT_STATUS[marking.UNUSABLE]


def _run(path: Path, against: Path | None, table: str | None) -> int:
    solution = marking.ModelAnswer(against) if against else None
    target = user_path(table) if table else None
    paths = marking.submissions_in(path, [each for each in (against, target) if each])
    if not paths:
        raise InputError(f"The folder {path} has no submissions.")
    is_one = paths == [path]
    marks = []
    for mark in marking.marks_for(paths, solution):
        marks.append(mark)
        summary = f"{mark.file}: {mark.verdict}" + (f" ({mark.mistakes})" if mark.mistakes else "")
        if not is_one or (solution and mark.verdict != marking.UNUSABLE):
            _say(summary)
        if is_one:
            _say(mark.report, is_error=mark.verdict == marking.UNUSABLE)

    if target:
        given = [name for name in ARRAYS if any(name in mark.arrays for mark in marks)]
        try:
            target.write_bytes(marking.marks_csv(marks, solution.required if solution else given))
        except OSError as error:
            raise InputError(f"{target} cannot be written: {error.strerror}.") from error
    worst = max(EXIT_STATUS[mark.verdict] for mark in marks)
    return worst if is_one else min(worst, EXIT_STATUS[marking.WRONG])


def _existing(text: str) -> Path:
    if not text or not os.path.exists(path := user_path(text)):  # noqa: PTH110 (a long name raises)
        raise InputError(f"There is no file or folder called {text!r}.")
    return path


def _say(text: str, is_error: bool = False) -> None:
    stream = sys.stderr if is_error else sys.stdout
    # An autograder's pipe may have a code page without ° or −.
    print(text.encode(stream.encoding, "replace").decode(stream.encoding), file=stream, flush=True)
