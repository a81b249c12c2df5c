"""Labs for a student's own program: faces to practise on, checkpoints, mistakes and a diagnosis."""

from collections.abc import Callable
from functools import cache

import numpy as np

from pages.browser.encoding import jpeg_of, text_of
from pages.browser.parts import lab
from pages.learn import own_arrays
from pages.learn.labs import Lab
from pages.server.payloads import Payload
from pages.view.blocks import Text, caption
from pages.view.choices import Choices
from pca_core import Dataset, diagnose
from pca_core.arrays import Array, to_pixels
from pca_core.diagnosis import practice
from pca_core.diagnosis.method import Method
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.images.colours import drawn
from pca_core.lesson.chapters import Step

FILES = {".npz": "NumPy (.npz)", ".mat": "MATLAB or Octave (.mat)", ".csv": "Any language (.csv)"}
ON_YOUR_MACHINE = "This site has no server to send it to. With Eigenfaces installed, run:"
LIKE_THIS = "The report reads like this one, for eigenfaces that were never normalised."


def downloads(step: Step, *_: object) -> Lab:
    files = [
        [title, f"practice-faces{suffix}", _file(suffix).offer()] for suffix, title in FILES.items()
    ]
    first_of_each = practice.practice_faces().images[::10]
    return [lab(step.key, ["learn/practice"], files=files, people=_strip(first_of_each))], {}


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
            "cause": each.cause,
            "mend": each.mend,
            "file": _made(name).offer(),
        }
        for name, each in MISTAKES.items()
    }
    chosen = choices.linked_text("mistake", "|".join(MISTAKES), "rows-for-columns")
    options = {
        "mistakes": listed,
        "right": _made(None).offer(),
        "chosen": chosen,
        "ks": practice.KS,
    }
    return [lab(step.key, ["learn/mistakes"], None, **options)], {}


def diagnosis(_step: Step, _set: Dataset, choices: Choices) -> Lab:
    if not choices.static:
        return [own_arrays.ask], {}
    command = Text("code", "eigenfaces --diagnose mine.npz")
    return [caption(ON_YOUR_MACHINE), command, caption(LIKE_THIS), Text("text", _example())], {}


def warm_up() -> None:
    practice.checkpoint_outcomes()
    for suffix in FILES:
        _file(suffix)
    for name in (None, *MISTAKES):
        _made(name)


@cache
def _file(suffix: str) -> Payload:
    return Payload.of(practice.practice_file(suffix), private=False)


@cache
def _made(name: str | None) -> Payload:
    """For `js/mistakes.js`: the pictures that a mistake leads to, or with None, the right ones."""
    made = practice.pictures_of(MISTAKES[name].ways[0] if name else Method())
    limit = 3 / np.sqrt(made.eigenfaces[0].size)  # three times a typical entry, as in `sheet`
    rebuilt = None if made.rebuilt is None else _strip(to_pixels(made.rebuilt))
    content = {
        "eigenfaces": _strip(drawn(made.eigenfaces / limit)),
        "rebuilt": rebuilt,
        "errors": made.errors,
    }
    return Payload.of(content, private=False)


@cache
def _example() -> str:
    V = practice.practice_run(MISTAKES["not-unit-length"].ways[0]).eigenfaces(practice.K)
    return str(diagnose(practice.practice_faces().images, eigenfaces=V))


def _strip(pictures: Array) -> dict[str, object]:
    """Side by side in one JPEG."""
    count, height, width = pictures.shape[:3]
    jpeg = jpeg_of(np.hstack(list(pictures)), quality=95 if width < 40 else 75)
    return {"jpeg": text_of(jpeg), "count": count, "height": height, "width": width}


LABS: dict[str, Callable[..., Lab]] = {
    "practice": downloads,
    **dict.fromkeys(practice.CHECKPOINTS, checkpoint),
    "mistakes": mistakes,
    "diagnosis": diagnosis,
}
