"""These labs help a student to write their own PCA, and to find its mistakes."""

from collections.abc import Callable
from functools import cache

import numpy as np

from pages.browser.encoding import jpeg_of, text_of
from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.server.payloads import Payload
from pages.view.blocks import Box, Text, caption, html
from pages.view.choices import Choices
from pca_core import Dataset, diagnose
from pca_core.arrays import Array, to_pixels
from pca_core.diagnosis import practice
from pca_core.diagnosis.advice import Style, mend
from pca_core.diagnosis.method import Procedure
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.images.colours import drawn
from pca_core.lesson.chapters import Step

SHOWN = {name: mistake for name, mistake in MISTAKES.items() if mistake.ways}
REMARKS = {
    "not-centred": "Its error can still be the lower one, as at k = 20. That is because this is "
    "one face. The right eigenfaces have the lowest error over all 100 faces together, and they "
    "promise nothing for a single face."
}
FILES = (".npz", ".mat")
ON_YOUR_MACHINE = "You cannot upload a file here. With Eigenfaces installed, run:"
LIKE_THIS = "The report reads like this one, for eigenfaces that were never normalised."


def downloads(step: Step, *_: object) -> Lab:
    images = practice.practice_faces().images
    options = {
        "files": {suffix: _file(suffix).offer() for suffix in FILES},
        "table": {"start": _start_of_pixels(), "rows": len(images), "columns": images[0].size},
        "people": _people(),
    }
    return [lab(step.key, ["learn/practice"], None, **options)], {}


def checkpoint(step: Step, *_: object) -> Lab:
    outcomes = practice.checkpoint_outcomes()[step.key]
    wrong = [
        {"title": MISTAKES[name].title, "cause": MISTAKES[name].cause, "values": values}
        for name, values in outcomes.wrong.items()
    ]
    options = {"right": outcomes.right, "wrong": wrong, "formula": step.formula}
    return [lab(step.key, ["learn/checkpoint"], None, **options)], {}


def mistakes(step: Step, _set: Dataset, choices: Choices) -> Lab:
    listed = {
        name: {
            "title": each.title,
            "cause": f"{each.cause} {REMARKS.get(name, '')}",
            "mend": "\n".join(mend(name, "", Style())),
            "file": _made(name).offer(),
        }
        for name, each in SHOWN.items()
    }
    chosen = choices.linked_text("mistake", "|".join(SHOWN), "rows-for-columns")
    options = {
        "mistakes": listed,
        "right": _made(None).offer(),
        "chosen": chosen,
        "k": choices.linked_text("mistake-k", "|".join(map(str, practice.KS))),
        "ks": practice.KS,
    }
    return [lab(step.key, ["learn/mistakes"], None, **options)], {}


def diagnosis(_step: Step, _set: Dataset, choices: Choices) -> Lab:
    # In a frame on another site, the browser withholds the cookie that an upload needs.
    if not choices.static and not choices.is_bare():
        return [_ask_for_arrays], {}
    command = Text("code", "eigenfaces --diagnose mine.npz")
    return [
        caption(ON_YOUR_MACHINE),
        command,
        caption(LIKE_THIS),
        Box([html(_example())], "report"),
    ], {}


def _ask_for_arrays() -> None:
    from pages.learn import own_arrays  # which needs Streamlit, as no lab does

    own_arrays.ask()


def warm_up() -> None:
    practice.checkpoint_outcomes()
    for suffix in FILES:
        _file(suffix)
    for name in (None, *SHOWN):
        _made(name)


@cache
def _file(suffix: str) -> Payload:
    return Payload.of(practice.practice_file(suffix), private=False)


@cache
def _people() -> dict[str, object]:
    return _strip(practice.practice_faces().images[::10])


@cache
def _start_of_pixels() -> int:
    """Return where the pixels start in the .npz.

    The browser writes the CSV from them, which saves the site a megabyte.
    """
    return practice.practice_file(".npz").index(practice.practice_faces().images[0].tobytes())


@cache
def _made(name: str | None) -> Payload:
    """Return the pictures that a mistake leads to, or for None, the right ones."""
    made = practice.pictures_of(MISTAKES[name].ways[0] if name else Procedure())
    limit = 3 / np.sqrt(made.eigenfaces[0].size)  # three times a typical entry, as in `sheet`
    rebuilt = None if made.rebuilt is None else _strip(to_pixels(made.rebuilt))
    content = {
        "eigenfaces": _strip(np.array([drawn(each / limit) for each in made.eigenfaces])),
        "rebuilt": rebuilt,
        "errors": made.errors,
    }
    return Payload.of(content, private=False)


@cache
def _example() -> str:
    run = practice.practice_run(MISTAKES["not-unit-length"].ways[0])
    return diagnose(run.X, eigenfaces=run.eigenfaces(practice.K)).details_html(lesson="learn")


def _strip(pictures: Array) -> dict[str, object]:
    """Put pictures side by side in one JPEG."""
    count, height, width = pictures.shape[:3]
    jpeg = jpeg_of(np.hstack(list(pictures)), quality=95 if width < 40 else 75)
    return {"jpeg": text_of(jpeg), "count": count, "height": height, "width": width}


LABS: dict[str, Callable[..., Lab]] = {
    "practice": downloads,
    **dict.fromkeys(practice.CHECKPOINTS, checkpoint),
    "mistakes": mistakes,
    "diagnosis": diagnosis,
}
