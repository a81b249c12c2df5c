"""Lay out the page Explore and its four views."""

from dataclasses import replace

from pages.browser import set_files
from pages.browser.naming import worded
from pages.browser.parts import Parts, k_bar
from pages.explore.error_view import error_view
from pages.explore.scatter_view import FILES, scatter_view
from pages.shell import set_picker
from pages.view.blocks import Box, PageLink, Tabs, View, lead
from pages.view.choices import BARE, Choices
from pages.view.feature import Feature, SitePlan
from pca_core import Dataset
from pca_core.datasets import cached_dataset
from pca_core.lesson.chapters import TITLES
from pca_core.runtime.fits import cached_model

LEAD = (
    "Every face is the mean face plus a mix of **eigenfaces**: "
    "drag the slider to see how many it needs."
)
MAP_LEAD = "Every place on this map is a face: **move the pointer** to see the one that lies there."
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
    "scatter": "light",
    "error": "rank",
}


def screen(dataset: Dataset, choices: Choices) -> View:
    yield choices.connection(dataset)
    view = choices.select("View", "view", VIEWS)
    if choices.is_bare():
        yield Box(_view(view.value, dataset, choices), "alone")
        return
    yield lead(worded(dataset, MAP_LEAD if view.value == "scatter" else LEAD))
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
    elif view != "scatter":  # which k does not change
        yield replace(k_bar(dataset, view), options=WITH_ARROWS)

    if view == "gallery":
        chosen = choices.linked_number("eigenface", cached_model(dataset).rank, default=1)
        linked = {"chosen": chosen, "grey": choices.linked_number("grey", 1, default=0)}
        yield Parts(
            "gallery", ["explore/gallery"], dataset, options={"linked": linked}, layout="gallery"
        )
    elif view == "scatter":
        yield from scatter_view(dataset, choices, set_picker.use)
    elif view == "error":
        yield from error_view(dataset, choices)


def _warm_up() -> None:
    set_files.warm_up(set_picker.opening_set(), "basis.bin", "thumbnails.jpg", *FILES)
    list(error_view(cached_dataset("orl"), Choices()))


EXPLORE = Feature(
    "explore",
    "Explore",
    screen,
    site=SitePlan(sections=("view", BARE), by_link=("view", BARE), files=("face.json",)),
    can_be_bare=True,
    warm_up=_warm_up,
)
