"""What does my face look like in this basis?"""

import secrets
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.browser import finder_file, naming, set_files
from pages.server import session_store
from pages.shared import set_picker, visitor_photo
from pages.shared.blocks import Box, Offer, View, caption, info, lead, notes, warning
from pages.shared.choices import Choices
from pages.shared.feature import Feature
from pages.shared.photo import Photo
from pages.your_face.face_view import YOURS, face_view, sample_photo
from pages.your_face.mirror_view import mirror_view
from pages.your_face.static_view import static_view
from pca_core import Dataset
from pca_core.datasets import cached_dataset, is_here, london
from pca_core.datasets.stand_in import sample_for, without_sample
from pca_core.faces.alignment import find_frame, frame_of
from pca_core.faces.finder import MOST_FACES
from pca_core.images.placement import Frame, Placement

MIRROR = "mirror"  # not in the link, because a camera never starts by itself
ON_DEVICE = "The mirror runs on this device. No picture leaves it, unless you press Freeze."
NO_FACE = (
    "No face was found. Drag the photo under the guide by hand, or try one that looks at "
    "the camera. A cat or a cup will be turned into a face too."
)
BY_HAND = "You have placed this by hand. Whatever lies under the guide is turned into a face."
PRIVACY = (
    "**Your photo** stays in memory on the machine that runs this app, and nobody else sees it. "
    "*Forget my photo* removes it at once; otherwise it goes minutes after you close the page."
)
LIMITS = (
    "**If it does not look like you.** A basis rebuilds best the faces that are like its own. "
    "That is a limit of the data, and no property of yours. Every picture here keeps your photo’s "
    "own brightness and colour."
)
WHOSE = {
    "orl": " These are 40 people in Cambridge in the early 1990s, mostly light-skinned men.",
    "london": " These are 102 adults in a London studio, two thirds of them white.",
}
LONDON_OFFER = "**In colour, and more like you:** rebuild it from the London set’s 102 people."


def screen(dataset: Dataset, choices: Choices) -> View:
    frame = find_frame(dataset)
    if frame is None:
        yield info(f"This page needs faces, and *{naming.title(dataset)}* does not show any.")
        yield from [] if choices.static else [partial(set_picker.offer_default, primary=True)]
        return
    yield lead("Give it a photo, and see **your face** rebuilt from other people’s.")
    limits = LIMITS + WHOSE.get(dataset.name.partition("-")[0], "")
    if choices.static:
        yield from (*static_view(dataset, choices, frame, (NO_FACE, BY_HAND)), notes(limits))
        return
    aligning = choices.toggle("Align the face", "align", default=True)
    mirror = bool(st.session_state.get(MIRROR))
    yield Box([_sources, *([] if mirror else [aligning])], "photo-bar", row="center")
    if mirror:
        yield Box([visitor_photo.refusals, caption(ON_DEVICE)])
        yield from mirror_view(dataset, choices, frame, _freeze, visitor_photo.FREEZE)
    else:
        yield from _photo_view(dataset, choices, frame, aligning.value)
    if not is_here(visitor_photo.LONDON):
        yield Box([LONDON_OFFER, Offer("london", "the London set", london.ALIGNED)], row="center")
    yield notes(PRIVACY, limits)


def _sources() -> None:
    visitor_photo.upload_button()
    st.toggle("Mirror", key=MIRROR, help="Starts the camera, and rebuilds your face as you move.")
    visitor_photo.forget_button()


def _freeze(message: dict[str, Any] | None) -> None:
    if message:
        st.session_state[MIRROR] = False
        visitor_photo.take_frozen(message, crop_was_shown=True)


def _receive() -> None:
    before = visitor_photo.current()
    visitor_photo.receive()
    if visitor_photo.current() is not before:
        st.session_state[MIRROR] = False


def _photo_view(dataset: Dataset, choices: Choices, frame: Frame, aligning: bool) -> View:
    if own := visitor_photo.current():
        photo, basis, name, remarks = own, dataset, YOURS, []
    else:
        photo, basis, name = _stand_in(dataset, frame), without_sample(dataset), "The sample"
        outside = "" if dataset.private else "No photo of this person is in the basis. "
        remarks = [caption(f"{sample_for(dataset).about} {outside}Yours is seen by you alone.")]
    if aligning and not photo.faces:
        remarks.append(info(BY_HAND) if photo.by_hand else warning(NO_FACE))
    if len(photo.faces) == MOST_FACES:
        remarks.append(
            info(f"Only the {MOST_FACES} largest faces are offered. Adjust reaches the rest.")
        )
    yield Box([visitor_photo.refusals, *remarks])
    yield from face_view(basis, choices, photo, frame, aligning, name, _place)


def _stand_in(dataset: Dataset, frame: Frame) -> Photo:
    """The sample, as a photo that this visitor can adjust."""
    shared, photo = sample_photo(dataset, frame), session_store.things().get("sample-photo")
    if photo is None or photo.pixels is not shared.pixels:
        photo = replace(shared, token=secrets.token_hex(8))
        session_store.things()["sample-photo"] = photo
    return photo


def _place(message: dict[str, Any] | None) -> None:
    """Take a placement that `js/photo.js` has sent."""
    photo = visitor_photo.current() or session_store.things().get("sample-photo")
    if message and photo and message["token"] == photo.token:
        photo.by_hand = Placement(*map(float, message["placement"]))


def _warm_up() -> None:
    aligned = cached_dataset(visitor_photo.best_set())
    set_files.warm_up(aligned)
    set_files.warm_up(without_sample(aligned), "basis.bin", "thumbnails.jpg")
    sample_photo(aligned, frame_of(aligned))
    finder_file.payload()


YOUR_FACE = Feature("your-face", "Your face", screen, _warm_up, _receive, visitor_photo.best_set)
