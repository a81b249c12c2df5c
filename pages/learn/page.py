"""Lay out the page Learn. Only the open chapter is computed."""

from pages.browser.parts import unseen
from pages.learn.chapter_view import ABOUT_THE_SET, chapter_view, lab_alone
from pages.learn.labs import yourself
from pages.learn.labs.compression import STATIC_FACES
from pages.learn.labs.faces import flower_both_ways
from pages.view import stepper
from pages.view.blocks import Box, Text, View, info
from pages.view.choices import BARE, Choices
from pages.view.credit import credit
from pages.view.feature import Feature, SitePlan
from pca_core import Dataset
from pca_core.datasets import cached_dataset
from pca_core.diagnosis.practice import practice_faces
from pca_core.lesson import faces, light
from pca_core.lesson.chapters import CHAPTERS, TITLES

TOO_FEW = "Your set has too few images or pixels for the lesson, so it uses the ORL faces."


def screen(dataset: Dataset, choices: Choices) -> View:
    chapter = choices.select("Chapter", "chapter", TITLES)
    if not choices.is_bare():
        yield stepper.head(chapter)
    enough = faces.is_enough(dataset := faces.plain(dataset))
    yield Box([] if enough else [info(TOO_FEW)])
    dataset = dataset if enough else cached_dataset("orl")
    if chapter.value == "light":
        dataset = light.with_lighting(dataset)
    choices.credit = credit(dataset) if chapter.value in ABOUT_THE_SET else ""
    if chapter.value == "yourself":
        choices.credit = credit(practice_faces())
    if choices.is_bare():
        yield from lab_alone(chapter.value, dataset, choices)
        return
    yield Box([Text("html", f'<h2 class="unseen">{TITLES[chapter.value]}</h2>')], "title")
    steps = "|".join(CHAPTERS[chapter.value].steps)
    yield choices.connection(dataset)
    yield unseen("learn/terms", chapter=chapter.value)
    yield from chapter_view(chapter.value, dataset, choices)
    yield unseen("learn/steps", chapter=chapter.value, step=choices.linked_text("step", steps))
    yield stepper.foot(chapter)


def _warm_up() -> None:
    cached_dataset("digits")
    flower_both_ways()
    yourself.warm_up()


LEARN = Feature(
    "learn",
    "Learn",
    screen,
    site=SitePlan(
        sections=("chapter", BARE, "step"),
        by_link=(BARE, "step"),
        most_states=14,
        left_out=("digits",),
        files=("face.json", "small.json", "pixels.bin", "jpegs.json"),
        most_files={"jpegs.json": STATIC_FACES},
    ),
    steps="chapter",
    can_be_bare=True,
    warm_up=_warm_up,
)
