"""These labs work through a small example. `js/by-hand.js` does the arithmetic."""

from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.lesson.chapters import Step

EXAMPLES = {
    "Three points": {"xs": "5 10 12", "ys": "4 11 12", "new": "8 6"},
    "Ten points": {
        "xs": "2.5 0.5 2.2 1.9 3.1 2.3 2 1 1.5 1.1",
        "ys": "2.4 0.7 2.9 2.2 3 2.7 1.6 1.1 1.6 0.9",
        "new": "3 2",
    },
}


def worked(step: Step, _set: Dataset, choices: Choices) -> Lab:
    usual = EXAMPLES["Three points"]
    linked = {name: choices.linked_text(name, ".*", text) for name, text in usual.items()}
    linked["overN"] = choices.linked_text("over-n", "[01]")
    linked["problem"] = choices.linked_text("problem", r"\d{1,6}")
    parts = ["learn/working" if step.formula else "learn/worked"]
    return [lab(step.key, parts, linked=linked, examples=EXAMPLES, formula=step.formula)], {}


LABS = dict.fromkeys(("worked", "hand-covariance", "hand-axes", "hand-weight"), worked)
