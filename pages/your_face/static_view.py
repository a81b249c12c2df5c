"""Your face on the static site, where the browser reads the photo and does all the work."""

from pages.browser.parts import Parts, unseen
from pages.shared.blocks import Box, Tabs, View, caption
from pages.shared.choices import Choices
from pages.shared.credit import credit
from pages.shared.on_device import in_browser, photo_picker, waiting_face
from pages.shared.photo import Photo
from pages.your_face.detail_view import DETAILS, detail_view
from pages.your_face.face_view import DEFAULT_K, NEAREST, YOURS, captions, face_view, result
from pages.your_face.mirror_view import mirror_view
from pca_core import Dataset
from pca_core.datasets import cached_dataset
from pca_core.datasets.stand_in import sample_for, without_sample
from pca_core.faces.alignment import frame_of
from pca_core.images.placement import Frame
from pca_core.images.tone import Cut
from pca_core.runtime.fits import cached_model

ON_DEVICE = "Your photo and the camera’s picture never leave this device."


def static_view(
    dataset: Dataset, choices: Choices, frame: Frame, without_face: tuple[str, str]
) -> View:
    # `site/js/` sets the choices that start with an underscore, and keeps them out of the link.
    has_photo = choices.toggle("Your photo", "_photo").value
    mirror = choices.toggle("Mirror", "_mirror")
    if mirror.value:
        yield Box([photo_picker(), mirror], "photo-bar", row="center")
        yield caption(ON_DEVICE)
        yield from mirror_view(dataset, choices, frame, lambda _: None, "Freeze this frame")
        return
    aligning = choices.toggle("Align the face", "align", default=True)
    yield Box([photo_picker(), mirror, aligning], "photo-bar", row="center")
    basis, sample, about = dataset, sample_for(dataset), ""
    if not has_photo:
        basis, about = without_sample(dataset), sample.about
    if basis is not dataset and not dataset.name.endswith("aligned"):
        # Each basis without the sample's person is as large as a set, so they share one.
        aligned = cached_dataset("orl-aligned")
        choices.credit = credit(aligned)
        basis, frame, sample = without_sample(aligned), frame_of(aligned), sample_for(aligned)
        about = f"{sample.about} It is rebuilt from *ORL, aligned*; yours will use the chosen set."
    options = {
        **in_browser(basis, frame),
        "captions": captions(aligning.value),
        "withoutFace": without_face,
    }
    options |= {"aligning": aligning.value, "own": has_photo, "nearest": NEAREST}
    yield from [] if has_photo else [caption(f"{about} {ON_DEVICE}")]
    yield Parts("measure", ["site/measure"], basis, options, "lab")
    if not has_photo:
        photo = Photo(sample.photo, sample.faces, token="sample")
        yield from face_view(
            basis, choices, photo, frame, aligning.value, "The sample", lambda _: None
        )
        return
    k = choices.recall_number("k", basis.images[0].size, default=DEFAULT_K)
    yield unseen("connection", basis, outsideFace=waiting_face(basis), k=k, defaultK=DEFAULT_K)
    yield from result(basis, True, lambda _: None)
    # Any picture from outside the set will do for the charts, whose values the browser replaces.
    detail, stand_in = (
        choices.select("Detail", "detail", DETAILS),
        Cut(basis.images[0, ::-1].astype(float)),
    )
    yield Tabs(
        detail,
        detail_view(
            detail.value, basis, stand_in, stand_in.errors(cached_model(basis)), YOURS, static=True
        ),
    )
