"""A face from outside the set, rebuilt. The browser does the work, from `js/measure.js` on."""

from dataclasses import astuple

from pages.browser.encoding import jpeg_of, text_of
from pages.browser.parts import Parts, unseen
from pages.server.payloads import Payload
from pages.view import on_device
from pages.view.blocks import Box, PageLink, Tabs, View, Working, caption
from pages.view.choices import Choices
from pages.view.credit import credit
from pages.your_face.detail_view import DETAILS, detail_view
from pca_core import Dataset
from pca_core.datasets import cached_dataset
from pca_core.datasets.stand_in import StandIn, sample_for, without_sample
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import MOST_FACES
from pca_core.images.placement import OVAL
from pca_core.runtime.cache import shared

DEFAULT_K = 200
PARTS = ["your_face/photo", "pictures", "slider", "readouts", "your_face/share"]


def face_view(dataset: Dataset, choices: Choices, aligning: bool, by_channel: bool) -> View:
    yield Working("Fitting the eigenfaces…")
    basis = dataset
    remarks = []
    if not choices.has_photo():
        dataset, about = _for_the_sample(dataset, choices)
        basis = without_sample(dataset)
        remarks = [caption(about)]
    options: dict[str, object] = {
        "sample": sample_photo(sample_for(dataset)).offer(),
        "aligning": aligning,
    }
    options |= {"mostFaces": MOST_FACES, **on_device.cutting(basis, frame_of(dataset), by_channel)}
    measure = Parts(
        "measure", ["photo-status", "your_face/measure"], basis, options=options, layout="plain"
    )
    yield Box([measure, *remarks], "remarks", gap=None)
    yield connection(basis, choices)
    yield Parts("outside-face", PARTS, basis, options={"oval": OVAL}, layout="outside-face")
    yield Box([PageLink("Mix", "mix", "tune")], "to-mix")  # for `js/share.js` to follow
    yield Box(on_device.shrunk_note(basis))
    detail = choices.select("Detail", "detail", DETAILS)
    yield Tabs(detail, detail_view(detail.value, basis, choices))


def connection(basis: Dataset, choices: Choices) -> Parts:
    # The link may come from a photo, whose basis is larger than the sample's. The browser clamps k.
    k = choices.linked_number("k", basis.images[0].size, default=DEFAULT_K)
    return unseen("connection", basis, outside=True, k=k, defaultK=DEFAULT_K)


def _for_the_sample(dataset: Dataset, choices: Choices) -> tuple[Dataset, str]:
    """The set that it is shown with, and what to say of it."""
    has_own_basis = without_sample(dataset) is not dataset
    if choices.static and has_own_basis and not dataset.name.endswith("aligned"):
        # Each basis without the sample's person is as large as a set, so the site has only one.
        dataset = cached_dataset("orl-aligned")
        choices.credit = credit(dataset)
        basis = "It is rebuilt from *ORL, aligned*; yours will use the chosen set. "
    else:
        basis = "" if dataset.private else "No photo of this person is in the basis. "
    return dataset, f"{sample_for(dataset).about} {basis}Yours stays on this device."


@shared.remember
def sample_photo(sample: StandIn) -> Payload:
    """As `unpacked` in `browser/js/photo/photo.js` takes it."""
    height, width = sample.photo.shape[:2]
    photo = {
        "token": "sample",
        "about": sample.about,
        "jpeg": text_of(jpeg_of(sample.photo, quality=95)),
        "width": width,
        "height": height,
        "faces": list(map(astuple, sample.faces)),
    }
    return Payload.of(photo, private=False)
