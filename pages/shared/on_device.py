"""For photos that are read, aligned and rebuilt in the browser, and never reach a server."""

from pages.browser import finder_file, set_files
from pages.browser.parts import Parts
from pca_core import Dataset
from pca_core.exports.compact import display_size
from pca_core.images.placement import OVAL, Frame
from pca_core.images.tone import Cut
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model


def in_browser(basis: Dataset, frame: Frame) -> dict[str, object]:
    """What `browser/js/finder/` needs to put a face into a set's frame."""
    return {
        "finder": finder_file.payload().offer(),
        "frame": finder_file.frame(frame, display_size(cached_model(basis))),
        "oval": OVAL,
    }


@shared.remember
def waiting_face(basis: Dataset) -> dict[str, object]:
    model = cached_model(basis)
    words = {"title": "The mean face", "name": "until there is yours"}
    return set_files.outside_face(model, Cut(model.mean)) | words


def photo_picker() -> Parts:
    """The static site's upload control."""
    return Parts(
        "picker", ["site/photo-picker"], None, {"finder": finder_file.payload().offer()}, "buttons"
    )
