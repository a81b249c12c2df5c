"""Make the fields in which an exercise's answers are typed and checked."""

from pages.browser.parts import lab
from pages.learn.labs import Lab
from pca_core.lesson.chapters import CHAPTERS, Step


def fields(step: Step, *_: object) -> Lab:
    return [lab(step.key, ["learn/exercise"], answers=step.answers)] if step.answers else [], {}


LABS = dict.fromkeys(CHAPTERS["exercises"].steps, fields)
