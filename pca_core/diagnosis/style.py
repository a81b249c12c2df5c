"""Work out the layout of a student's program from the shapes and types of their arrays."""

from collections.abc import Mapping
from dataclasses import replace

from pca_core.diagnosis.advice import Style
from pca_core.diagnosis.conventions import BY_COLUMNS, COMPLEX
from pca_core.diagnosis.findings import TEST, Judgement
from pca_core.diagnosis.homework import Homework
from pca_core.diagnosis.problem import Problem


def style_of(
    homework: Homework, problem: Problem, judged: Mapping[str, Judgement], known: Style
) -> Style:
    """Return the style, with the language and the names of the one that is `known`."""
    shapes = {name: given.values.shape for name, given in homework.arrays.items()}
    d = problem.d

    def has_pictures_last(name: str) -> bool:
        shape = shapes[name]
        if len(shape) > 2:
            return homework.arrays[name].values[..., 0].size == d
        return len(shape) == 2 and shape[1] != d and shape[0] in (d, problem.n)

    # Images that came as a stack do not show how the program has flattened them.
    faces_in_columns = problem.by_columns
    if not problem.was_flat and (hint := next(filter(shapes.get, ("rebuilt", "mean")), None)):
        faces_in_columns |= len(shapes[hint]) == 2 and shapes[hint][0] == d
    in_columns = dict.fromkeys(("images", "weights", "rebuilt"), faces_in_columns)
    in_columns["eigenfaces"] = True  # as in the chapter
    in_columns |= {
        name: has_pictures_last(name) for name in ("eigenfaces", "rebuilt") if name in shapes
    }
    is_of_test_set = "weights" in judged and judged["weights"].faces == TEST
    if len(shape := shapes.get("weights", ())) == 2:
        by_rows = shape[0] == problem.n or (is_of_test_set and shape[1] == judged["weights"].k)
        in_columns["weights"] = not by_rows

    def order_of(name: str) -> str:
        return "F" if name in judged and BY_COLUMNS in judged[name].conventions else "C"

    as_pictures = (
        {"eigenfaces": order_of("eigenfaces")} if len(shapes.get("eigenfaces", ())) > 2 else {}
    )
    if sum(side > 1 for side in shapes.get("mean", ())) > 1:
        as_pictures["mean"] = order_of("mean")
    count = (
        shapes["eigenfaces"][-1 if in_columns["eigenfaces"] else 0]
        if shapes.get("eigenfaces")
        else 0
    )
    return replace(
        known,
        in_columns=frozenset(name for name, is_so in in_columns.items() if is_so),
        as_pictures=as_pictures,
        is_complex=any(COMPLEX in given.conventions for given in homework.arrays.values()),
        too_many=problem.rank if problem.rank < count < d else 0,
        is_of_test_set=is_of_test_set,
    )
