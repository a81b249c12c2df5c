"""Lay out the Error view of Explore. `js/error-curves.js` draws its curves."""

from pages.browser.naming import all_eigenfaces, counted, worded
from pages.browser.parts import Parts
from pages.view import curves
from pages.view.blocks import View, Working
from pages.view.choices import Choices
from pca_core import Dataset, InputError
from pca_core.lesson.held_out import held_out
from pca_core.runtime.fits import cached_model

TITLES = {
    "left-out": "Training and test error",
    "face": "This face’s error",
    "kept": "Variance kept",
    "spectrum": "Eigenvalues (scree plot)",
    "total": "Total error E(k)",
}
PARTS = ["picker", "explore/error-curves", "explore/error-controls"]


def error_view(dataset: Dataset, choices: Choices) -> View:
    yield Working("Fitting again, without the test set…")
    whole = dataset.whole
    errors = curves.of_the_set(whole)
    try:
        errors = errors | curves.of_training_and_test(whole)
        about_the_split = _about_the_split(whole)
    except InputError as error:
        errors = errors | {"training": errors["typical"]}
        about_the_split = f"There is no test set. {error}"
    notes = {"left-out": about_the_split, **_notes(whole)}
    options = {
        "curves": [
            {"name": name, "title": worded(dataset, title), "note": worded(dataset, notes[name])}
            for name, title in TITLES.items()
        ],
        "errors": errors,
        "linked": {
            "curve": choices.linked_text("curve", "|".join(TITLES)),
            "log": choices.linked_text("log", "[01]"),
        },
    }
    yield Parts("curves", PARTS, dataset, options=options, layout="curves")


def _about_the_split(dataset: Dataset) -> str:
    split = held_out(dataset)
    tested = int(split.left_out.sum())
    trained = len(dataset.images) - tested
    people = counted(split.people, "person", "people")
    which = f"all {tested:,} photos of {people}" if split.people else f"{tested:,} drawn at random"
    return (
        f"For this chart, eigenfaces are fitted to {trained:,} training faces. "
        f"The test faces, {which}, are left out. With {all_eigenfaces(len(split.seen_error) - 1)}, "
        f"the training error is 0, and the test error is {split.unseen_error[-1]:.1f} grey levels."
    )


def _notes(dataset: Dataset) -> dict[str, str]:
    kept = (
        "This is the share of the standardised variance that k eigenfaces keep."
        if dataset.traits.standardised
        else "Variance kept is 1 − E(k) / E(0): the share of the error that k eigenfaces remove."
    )
    return {
        "face": (
            "The error is the root mean square of the residual. It drops in a step wherever this "
            "face has a large weight."
        ),
        "kept": f"{kept} A common rule is to keep 95\u00a0%.",
        "spectrum": (
            "Each eigenvalue is the variance of one weight. One rule is to choose k at the elbow, "
            "where the curve turns flat. The log scale shows the long tail."
        ),
        "total": (
            f"E(k) adds up the squared error of every pixel of all {len(dataset.images):,} "
            f"images. It never rises, and it is zero at the rank, {cached_model(dataset).rank:,}."
        ),
    }
