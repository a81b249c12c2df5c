"""What does each eigenface do?"""

from pages.browser.naming import worded
from pages.mix.mix_view import mix_view
from pages.shared import visitor_photo
from pages.shared.blocks import View, caption, heading, lead
from pages.shared.choices import Choices
from pages.shared.feature import Feature
from pages.shared.on_device import photo_picker
from pca_core import Dataset
from pca_core.faces.alignment import find_frame

LEAD = "Each numbered slider is one **weight**, in standard deviations (σ). Drag one and see."
RANDOM = (
    "A random face draws each weight from a bell curve with that weight’s own spread. It looks "
    "a little ghostly, because real faces do not fill all of that space."
)


def screen(dataset: Dataset, choices: Choices) -> View:
    yield choices.connection(dataset)
    yield lead(LEAD)
    yield from mix_view(dataset, choices, None if choices.static else visitor_photo.current())
    if find_frame(dataset):
        yield heading("Start from your own face")
        yield from [photo_picker()] if choices.static else visitor_photo.offer(dataset)
    yield caption(worded(dataset, RANDOM))


MIX = Feature(
    "mix", "Mix", screen, receive=visitor_photo.receive, default_set=visitor_photo.set_if_given
)
