"""Give the browser what it needs to read, align and project a photo on the device."""

from pages.browser import finder_file, naming
from pages.browser.parts import Parts
from pages.server import browser_code
from pages.view.blocks import View, caption
from pages.view.choices import COLOUR, Choices, Control
from pca_core import Dataset
from pca_core.datasets import varied
from pca_core.exports.compact import display_size
from pca_core.images import photos
from pca_core.images.placement import Frame

USUAL_K = 200
BY_CHANNEL = (
    "A colour photo is rebuilt three times from these grey eigenfaces: in red, in green and in "
    "blue. So it takes 3 × k weights. Its average colour comes from the photo, which is why the "
    "mean face is tinted. Charts of weights are those of the grey picture."
)
LIMITS = {
    "bytes": photos.MAX_BYTES,
    "pixels": photos.MAX_PIXELS,
    "longestSide": photos.LONGEST_SIDE,
}


def reading(choices: Choices) -> dict[str, object]:
    """Return the options of `browser/js/photo/reading.js`."""
    converter = None if choices.static else f"{browser_code.PREFIX}/convert"
    return {"finder": finder_file.payload().offer(), "limits": LIMITS, "converter": converter}


def cutting(basis: Dataset, frame: Frame, by_channel: bool = False) -> dict[str, object]:
    """Return the option by which a face is cut out for a set, at the size that is shown."""
    shown = finder_file.frame(frame, display_size(basis))
    return {"frame": shown | {"byChannel": by_channel}}


def colour_switch(basis: Dataset, choices: Choices) -> Control[bool] | None:
    """Return the switch that rebuilds a photo channel by channel.

    A colour set has its own switch.
    """
    if basis.is_colour or COLOUR in choices.shown:
        return None
    return choices.toggle("Colour", COLOUR, default=True)


def picker(choices: Choices, dataset: Dataset, frame: Frame) -> Parts:
    """Ask for Upload, Forget and the camera, for a page that also works without a photo."""
    camera = {"freeze": "Freeze this frame", "hint": "Look at the camera."}
    options = reading(choices) | cutting(dataset, frame) | camera
    return Parts("photo-picker", ["photo-picker", "photo-status"], options=options, layout="plain")


def shrunk_note(basis: Dataset) -> View:
    if (size := display_size(basis)) != basis.images.shape[1:3]:
        yield caption(
            f"Your device has this basis shrunk to {naming.size(size)}. A photo’s weights and "
            "errors are those of that size, so they differ somewhat from Python’s."
        )


def usual_k(basis: Dataset) -> int:
    """Return the k at which a face from outside the set is first shown."""
    return varied.USUAL_K if basis.name == varied.NAME else USUAL_K


def set_if_given(choices: Choices) -> str | None:
    """Name the set for the visitor's photo, unless a link has decided what the page shows."""
    return varied.NAME if choices.has_photo() and not choices.shows_link else None
