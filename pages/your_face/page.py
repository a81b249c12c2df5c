"""What does my face look like in this basis?"""

from functools import partial

from pages.browser import finder_file, naming, set_files
from pages.browser.parts import Parts
from pages.shell import set_picker
from pages.view import on_device
from pages.view.blocks import Block, Box, Offer, View, caption, info, lead, notes
from pages.view.choices import HAS_PHOTO, MIRROR, Choices
from pages.view.feature import Feature, SitePlan
from pages.your_face import animation
from pages.your_face.face_view import face_view, sample_photo
from pages.your_face.mirror_view import mirror_view
from pca_core import Dataset
from pca_core.datasets import cached_dataset, is_here, london
from pca_core.datasets.stand_in import sample_for, without_sample
from pca_core.faces.alignment import find_frame

PRIVACY = (
    "**Your photo** is read by this browser, and stays in this tab. Nothing of it is sent unless "
    "you press a button that says so. *Forget my photo* removes it at once."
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
LONDON_OFFER = "**More like you:** the London set’s 102 people, in colour, are a better basis."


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
        dataset,
        options=on_device.reading(choices),
        layout="plain",
    )
    controls: list[Block] = [picker, mirror] if mirror.value else [picker, mirror, aligning]
    colour = on_device.colour_switch(dataset, choices)
    is_own = mirror.value or choices.has_photo()  # the sample is grey
    if colour and is_own:
        controls.append(colour)
    yield Box(controls, "photo-bar", row="center")
    by_channel = bool(colour and colour.value)
    if mirror.value:
        yield from mirror_view(dataset, choices, frame, by_channel)
    else:
        yield from face_view(dataset, choices, aligning.value, by_channel)
    if by_channel and is_own:
        yield caption(on_device.BY_CHANNEL)
    if not choices.static and not is_here(on_device.LONDON):
        yield Box([LONDON_OFFER, Offer("london", "the London set", london.ALIGNED)], row="center")
    yield notes(PRIVACY, LIMITS + WHOSE.get(dataset.name.partition("-")[0], ""))


def _warm_up() -> None:
    aligned = cached_dataset(on_device.best_set())
    for basis in (without_sample(aligned), aligned):
        set_files.warm_up(basis, "basis.bin", "thumbnails.jpg")
    sample_photo(sample_for(aligned))
    finder_file.payload()


YOUR_FACE = Feature(
    "your-face",
    "Your face",
    screen,
    site=SitePlan(sections=(HAS_PHOTO, MIRROR, "detail"), opens_aligned="always"),
    default_set=lambda _: on_device.best_set(),
    routes=animation.routes,
    warm_up=_warm_up,
)
