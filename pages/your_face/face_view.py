"""Lay out a visitor's rebuilt face. The browser does the work, starting in `js/measure.js`."""

from dataclasses import astuple

from pages.browser.encoding import text_of
from pages.browser.parts import Parts, unseen
from pages.server.payloads import Payload
from pages.view import on_device
from pages.view.blocks import Box, PageLink, Tabs, View, caption
from pages.view.choices import Choices
from pages.your_face.detail_view import DETAILS, detail_view
from pca_core import Dataset
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import MOST_FACES
from pca_core.faces.sample import ABOUT, FILE, sample
from pca_core.images.placement import OVAL
from pca_core.runtime.cache import shared

PARTS = [
    "your_face/photo",
    "pictures",
    "your_face/portraits",
    "slider",
    "readouts",
    "your_face/frame-choice",
    "your_face/share",
]


def face_view(basis: Dataset, choices: Choices, aligning: bool, by_channel: bool) -> View:
    remarks = [] if choices.has_photo() else [caption(_about_the_sample(basis))]
    options = on_device.cutting(basis, frame_of(basis), by_channel) | {
        "sample": sample_photo().offer(),
        "aligning": aligning,
        "mostFaces": MOST_FACES,
    }
    measure = Parts(
        "measure", ["photo-status", "your_face/measure"], basis, options=options, layout="plain"
    )
    yield Box([measure, *remarks], "remarks", gap=None)
    yield connection(basis, choices)
    shown = on_device.cutting(basis, frame_of(basis)) | frame_choice(choices) | {"oval": OVAL}
    yield Parts("outside-face", PARTS, basis, options=shown, layout="outside-face")
    yield Box([PageLink("Mix", "mix", "tune")], "to-mix")  # for `js/share.js` to follow
    yield Box(on_device.shrunk_note(basis))
    detail = choices.select("Detail", "detail", DETAILS)
    yield Tabs(detail, detail_view(detail.value, basis))


def frame_choice(choices: Choices) -> dict[str, object]:
    """Return the option of `js/frame-choice.js`."""
    return {"linkedFrame": choices.linked_text("frame", "portrait|crop")}


def connection(basis: Dataset, choices: Choices) -> Parts:
    usual = on_device.usual_k(basis)
    k = choices.linked_number("k", basis.images[0].size, default=usual)  # the browser clamps it
    return unseen("connection", basis, outside=True, k=k, defaultK=usual)


def _about_the_sample(basis: Dataset) -> str:
    not_in_it = "" if basis.private else "No photo of her is in the training set. "
    return f"{ABOUT} {not_in_it}Yours stays on this device."


@shared.remember
def sample_photo() -> Payload:
    """Return the sample, as `unpacked` in `browser/js/photo/photo.js` takes it."""
    height, width = sample().photo.shape[:2]
    photo = {
        "token": "sample",
        "about": ABOUT,
        "jpeg": text_of(FILE.read_bytes()),
        "width": width,
        "height": height,
        "faces": list(map(astuple, sample().faces)),
    }
    return Payload.of(photo, private=False)
