"""These labs show what has grown out of PCA. The browser does their arithmetic."""

from pages.browser.parts import lab
from pages.learn.labs import Lab
from pages.view.choices import Choices
from pca_core import Dataset, measures
from pca_core.lesson.chapters import Step
from pca_core.runtime.fits import cached_model

INPUTS = 30
NARROW = 5


def autoencoder(step: Step, dataset: Dataset, _: Choices) -> Lab:
    model = cached_model(dataset)
    inputs = min(INPUTS, model.rank)
    # Each weight's share of a pixel's mean squared error, and what lies beyond the inputs.
    squared_errors = measures.typical_error(model, len(dataset.images))[: inputs + 1] ** 2
    options = {
        "variances": (squared_errors[:-1] - squared_errors[1:]).tolist(),
        "beyond": float(squared_errors[-1]),
        "narrow": NARROW,
    }
    part = lab(step.key, ["learn/training"], dataset, formula=step.formula, **options)
    return [part], {"inputs": inputs, "narrow": NARROW}


def generator(step: Step, dataset: Dataset, _: Choices) -> Lab:
    return [lab(step.key, ["slider", "learn/generator"], dataset, formula=step.formula)], {}


def one_picture(step: Step, dataset: Dataset, choices: Choices) -> Lab:
    layers = choices.linked_number("layers", max(dataset.images.shape[1:3]), default=0, lowest=1)
    parts = ["picker", "learn/one-picture"]
    return [lab(step.key, parts, dataset, formula=step.formula, layers=layers)], {}


LABS = {"autoencoder": autoencoder, "generator": generator, "one-picture": one_picture}
