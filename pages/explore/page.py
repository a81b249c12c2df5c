"""How many eigenfaces does a face need? One k and one face drive four views."""

from dataclasses import replace

from pages.browser import host, set_files
from pages.browser.naming import worded
from pages.browser.parts import Parts, k_bar
from pages.explore.error_view import error_view
from pages.explore.scatter_view import scatter_view
from pages.shell import set_picker
from pages.view import error_figure, scatter_figure
from pages.view.blocks import Box, PageLink, Tabs, View, lead
from pages.view.choices import BARE, Choices
from pages.view.feature import Feature, SitePlan
from pca_core import Dataset
from pca_core.datasets import cached_dataset
from pca_core.lesson.chapters import TITLES
from pca_core.lesson.held_out import held_out
from pca_core.runtime.fits import cached_model

LEAD = (
    "Every face is the mean face plus a mix of **eigenfaces**: "
    "drag the slider to see how many it needs."
)
VIEWS = {
    "reconstruction": "Reconstruction",
    "gallery": "Gallery",
    "scatter": "Scatter",
    "error": "Error",
}
MAIN_PARTS = ["picker", "pictures", "readouts", "slider", "explore/sum"]
WITH_ARROWS = {"takesArrows": True}  # they move k, wherever the focus is
EXPLAINED_IN = {
    "reconstruction": "faces",
    "gallery": "eigenvectors",
    "scatter": "line",
    "error": "rank",
}


def screen(dataset: Dataset, choices: Choices) -> View:
    yield choices.connection(dataset)
    view = choices.select("View", "view", VIEWS)
    if choices.is_bare():
        yield Box(_view(view.value, dataset, choices), "alone")
        return
    yield lead(worded(dataset, LEAD))
    yield Box([PageLink("Try your own face", "your-face", "add_a_photo")], "try")
    yield Tabs(view, _tab(view.value, dataset, choices))


def _tab(view: str, dataset: Dataset, choices: Choices) -> View:
    yield from _view(view, dataset, choices)
    if view == "reconstruction":
        yield Parts("below", ["weights", "explore/k-comparison"], dataset, layout="below")
    chapter = EXPLAINED_IN[view]
    label = worded(dataset, f"Why it works: chapter {TITLES[chapter].replace('. ', ', ', 1)}")
    yield PageLink(label, "learn", "school", {"chapter": chapter})


def _view(view: str, dataset: Dataset, choices: Choices) -> View:
    if view == "reconstruction":
        yield Parts("main", MAIN_PARTS, dataset, options=WITH_ARROWS, layout="main")
    else:
        yield replace(k_bar(dataset, view), options=WITH_ARROWS)

    if view == "gallery":
        chosen = choices.linked_number("eigenface", cached_model(dataset).rank, default=1)
        linked = {"chosen": chosen, "grey": choices.linked_number("grey", 1, default=0)}
        yield Parts(
            "gallery", ["explore/gallery"], dataset, options={"linked": linked}, layout="gallery"
        )
    elif view == "scatter":
        yield from scatter_view(dataset, choices)
    elif view == "error":
        reported = (0, 0) if choices.static else host.reported(dataset)
        yield from error_view(dataset, choices, reported[0] if reported else None)


def _warm_up() -> None:
    set_files.warm_up(set_picker.opening_set(), "basis.bin", "thumbnails.jpg")
    orl = cached_dataset("orl")
    scatter_figure.scatter(orl, 1, 2, "subject", None).to_json()
    error_figure.total_error(orl, log=False)
    held_out(orl)


EXPLORE = Feature(
    "explore",
    "Explore",
    screen,
    site=SitePlan(
        sections=("view", BARE),
        by_link=("view", BARE),
        in_browser=("x", "y", "pick-*", "thumbnails", "log"),  # see `js/on-site.js`
        files=("face.json", "columns.json"),
    ),
    can_be_bare=True,
    label_choices=("colour", "pick-"),
    warm_up=_warm_up,
)
