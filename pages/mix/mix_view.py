"""Lay out the sliders and the mixed face. The scripts in `js/` do the mixing."""

from pages.browser.encoding import short
from pages.browser.parts import Parts
from pages.mix import payloads  # noqa: F401 (registers its files)
from pages.view import on_device
from pages.view.blocks import Box, View
from pages.view.choices import Choices
from pca_core import Dataset
from pca_core.datasets import varied
from pca_core.faces.alignment import find_frame
from pca_core.faces.smile import smile
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

NUMBER = r"-?\d{1,3}(\.\d{1,3})?"
CHANGES = rf"[1-9]\d{{0,3}}\*{NUMBER}(_[1-9]\d{{0,3}}\*{NUMBER})*"
LINKED = {
    "start": r"mean|random-\d{1,6}",
    "to": r"\d{1,6}",
    "morph": r"0(\.\d\d?)?|1",
    "gain": r"-?[0-2](\.\d\d?)?",
    "smile": r"-?[0-2](\.\d\d?)?",
    "across": "[1-9]|1[0-2]",
    "up": "[1-9]|1[0-2]",
    "w": CHANGES,
    "add": CHANGES,
}
PARTS = ["mix/start", "mix/result", "mix/morph", "mix/faders", "mix/pad"]


def mix_view(dataset: Dataset, choices: Choices, by_channel: bool) -> View:
    linked = {name: choices.linked_text(name, pattern) for name, pattern in LINKED.items()}
    options: dict[str, object] = {"linked": linked, "smile": _smile(dataset)}
    options["depth"] = depth_of(dataset)
    if frame := find_frame(dataset):
        options["onDevice"] = on_device.reading(choices) | on_device.cutting(
            dataset, frame, by_channel
        )
    yield Box([Parts("mix", PARTS, dataset, options=options, layout="mix")])


def depth_of(dataset: Dataset) -> int:
    """Return how many eigenfaces are mixed. All 2,399 of the set for photos would be too slow."""
    return varied.USUAL_K if dataset.name == varied.NAME else cached_model(dataset).rank


@shared.remember
def _smile(dataset: Dataset) -> dict[str, object] | None:
    if not (found := smile(dataset)):
        return None
    return {"weights": short(found.weights, 5), "pairs": found.pairs}
