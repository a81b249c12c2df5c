"""Lay out the page Your face."""

from functools import partial

from pages.browser import finder_file, naming, set_files
from pages.browser.parts import Parts
from pages.shell import set_picker
from pages.view import on_device
from pages.view.blocks import Block, Box, View, caption, info, lead, notes
from pages.view.choices import HAS_PHOTO, MIRROR, Choices
from pages.view.feature import Feature, SitePlan
from pages.your_face.face_view import face_view, sample_photo
from pages.your_face.mirror_view import mirror_view
from pca_core import Dataset
from pca_core.datasets import cached_dataset, varied
from pca_core.faces.alignment import find_frame

PRIVACY = (
    "**Your photo** is read by this browser, and stays in this tab. Nothing of it is sent unless "
    "you press a button that says so. *Forget my photo* removes it at once."
)
LIMITS = (
    "**If it does not look like you.** A basis rebuilds best the faces that are like its own. "
    "That is a limit of the training set, and says nothing about you. Every picture here keeps "
    "your photo’s own brightness and colour."
)
WHOSE = {
    "orl": " These are 40 people in Cambridge in the early 1990s, mostly light-skinned men.",
    "london": " These are 102 adults in a London studio, two thirds of them white.",
}


def screen(dataset: Dataset, choices: Choices) -> View:
    frame = find_frame(dataset)
    if frame is None:
        yield info(f"This page needs faces, and *{naming.title(dataset)}* does not show any.")
        if not choices.static:
            yield partial(set_picker.offer_default, primary=True)
        return
    yield lead("Give it a photo, and see **your face** rebuilt from other people’s.")
    mirror = choices.toggle(
        "Mirror", MIRROR, help="Starts the camera, and rebuilds you as you move."
    )
    aligning = choices.toggle("Align the face", "align", default=True)
    picker = Parts(
        "photo-picker",
        ["photo-picker"],
        options=on_device.reading(choices),
        layout="plain",
    )
    controls: list[Block] = [picker, mirror] if mirror.value else [picker, mirror, aligning]
    colour = on_device.colour_switch(dataset, choices)
    if colour:
        controls.append(colour)
    yield Box(controls, "photo-bar", row="center")
    by_channel = bool(colour and colour.value)
    if mirror.value:
        yield from mirror_view(dataset, choices, frame, by_channel)
    else:
        yield from face_view(dataset, choices, aligning.value, by_channel)
    if by_channel:
        yield caption(on_device.BY_CHANNEL)
    yield notes(PRIVACY, LIMITS + WHOSE.get(dataset.name.partition("-")[0], ""))


def _warm_up() -> None:
    set_files.warm_up(cached_dataset(varied.NAME), "basis.bin")
    sample_photo()
    finder_file.payload()


YOUR_FACE = Feature(
    "your-face",
    "Your face",
    screen,
    site=SitePlan(sections=(HAS_PHOTO, MIRROR, "detail"), opens_aligned="always"),
    default_set=lambda _: varied.NAME,
    warm_up=_warm_up,
    is_slow_to_open=True,
)
