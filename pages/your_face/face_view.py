"""A face from outside the set, rebuilt. Nothing here is shared or has an address."""

from collections.abc import Callable
from dataclasses import astuple
from typing import Any

import numpy as np

from pages.browser import set_files
from pages.browser.parts import Parts, unseen
from pages.shared.blocks import Box, PageLink, Tabs, View
from pages.shared.choices import Choices
from pages.shared.photo import Photo
from pages.your_face.detail_view import DETAILS, detail_view
from pca_core import Dataset, measures
from pca_core.datasets.stand_in import sample_for, without_sample
from pca_core.images.placement import OVAL, Frame
from pca_core.images.tone import Cut, cut, unaligned
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

DEFAULT_K, NEAREST = 200, 8
PARTS = ["your_face/photo", "pictures", "slider", "readouts", "your_face/share"]
YOURS = "Your face"


def face_view(
    basis: Dataset,
    choices: Choices,
    photo: Photo,
    frame: Frame,
    aligning: bool,
    name: str,
    on_placement: Callable[[Any], None],
) -> View:
    h, w = photo.pixels.shape[:2]
    # Apart from the face, so that moving the guide does not send the photo again.
    file = {"token": photo.token, "jpeg": photo.preview, "faces": list(map(astuple, photo.faces))}
    yield Parts(
        "photo-file", ["your_face/photo-file"], None, file | {"width": w, "height": h}, None
    )

    pixels = photo.pixels
    face_cut = cut(pixels, photo.placement, frame) if aligning else unaligned(pixels, frame)
    face = {
        **_measured(basis, photo, face_cut),
        **captions(aligning),
        "token": photo.token,
        "placement": astuple(photo.placement) if aligning else None,
        "oval": OVAL,
    }
    # The link may come from a photo, whose basis is larger than the sample's. The browser clamps k.
    k = choices.recall_number("k", basis.images[0].size, default=DEFAULT_K)
    yield unseen("connection", basis, outsideFace=face, k=k, defaultK=DEFAULT_K)
    yield from result(basis, name == YOURS, on_placement)
    detail = choices.select("Detail", "detail", DETAILS)
    errors = np.array(face["errors"])
    yield Tabs(detail, detail_view(detail.value, basis, face_cut, errors, name, choices.static))


def result(basis: Dataset, is_own: bool, on_placement: Callable[[Any], None]) -> View:
    handlers = {"placement": on_placement}
    yield Parts("outside-face", PARTS, basis, {"own": is_own}, "outside-face", handlers)
    if is_own:  # for `js/share.js` to follow
        yield Box([PageLink("Mix", "mix", "tune")], "to-mix")


def captions(aligning: bool) -> dict[str, str]:
    if aligning:
        return {"title": "Aligned crop", "name": "moved, zoomed and turned"}
    return {"title": "Not aligned", "name": "the whole photo, resized"}


@shared.remember
def sample_photo(dataset: Dataset, frame: Frame) -> Photo:
    """Measured once for everybody. A visitor adjusts a copy of it."""
    sample = sample_for(dataset)
    photo = Photo(sample.photo, sample.faces, token="sample")
    _measured(without_sample(dataset), photo, cut(photo.pixels, photo.placement, frame))
    return photo


def _measured(basis: Dataset, photo: Photo, face_cut: Cut) -> dict[str, object]:
    """Kept with the photo, because it is most of a run's work."""
    key = basis.fingerprint, face_cut.own.tobytes()
    if key not in photo.measured:
        originals = basis.originals
        nearest = measures.nearest(basis.images[originals], face_cut.matched, NEAREST)
        face = set_files.outside_face(cached_model(basis), face_cut)
        face["nearest"] = [(int(originals[place]), distance) for place, distance in nearest]
        photo.measured = {key: face}
    return photo.measured[key]
