"""Lay out the page Mix."""

from pages.browser.naming import worded
from pages.mix.mix_view import depth_of, mix_view
from pages.view import on_device
from pages.view.blocks import Box, View, caption, heading, lead
from pages.view.choices import HAS_PHOTO, Choices
from pages.view.feature import Feature, SitePlan
from pca_core import Dataset
from pca_core.faces.alignment import find_frame

LEAD = "Each numbered slider is one **weight**, in standard deviations (σ). Drag one and see."
RANDOM = (
    "A random face draws each weight from a normal distribution with that weight’s own standard "
    "deviation. It looks a little ghostly, because real faces do not fill all of that space."
)


def screen(dataset: Dataset, choices: Choices) -> View:
    yield choices.connection(dataset, depth_of(dataset))
    yield lead(LEAD)
    colour = on_device.colour_switch(dataset, choices)
    by_channel = bool(colour and colour.value)
    yield from mix_view(dataset, choices, by_channel)
    if frame := find_frame(dataset):
        yield heading("Start from your own face")
        yield on_device.picker(choices, dataset, frame)
        yield caption("Your photo and the camera’s picture stay on this device.")
        if colour and choices.has_photo():
            yield Box([colour, caption(on_device.BY_CHANNEL)] if by_channel else [colour])
        yield from on_device.shrunk_note(dataset)
    yield caption(worded(dataset, RANDOM))


MIX = Feature(
    "mix",
    "Mix",
    screen,
    site=SitePlan(
        sections=(HAS_PHOTO,), files=("face.json", "weights.json"), opens_aligned="with a photo"
    ),
    default_set=on_device.set_if_given,
)
