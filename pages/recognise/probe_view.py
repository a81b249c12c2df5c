"""Trying the recogniser on one probe at a time. `js/` draws it."""

from collections.abc import Sequence

import numpy as np

from pages.browser.naming import counted
from pages.browser.parts import Parts
from pages.recognise import payloads
from pages.view.blocks import Box, View, Working, caption, notes, warning
from pages.view.choices import Choices
from pages.view.crops import Crop
from pca_core import Dataset
from pca_core.arrays import to_pixels
from pca_core.faces.alignment import find_frame
from pca_core.recognition import non_faces
from pca_core.recognition.demonstration import Demonstration, demonstration

PARTS = [f"recognise/{name}" for name in ("probes", "verdict", "map", "steps", "tally")]
FILES = ("probe.json", "steps.json")
THRESHOLD = r"[0-2](\.\d{1,3})?"


def probe_view(
    dataset: Dataset, choices: Choices, enrolled: Sequence[Crop] = (), photo: Crop | None = None
) -> View:
    """With the photos that a visitor has enrolled, and their own probe."""
    yield Working("Enrolling…")
    shown, frame = demonstration(dataset), find_frame(dataset)
    steps = shown.steps
    probes = shown.probes
    options = _options(shown, choices)
    if frame and enrolled:
        own = [each.in_frame(frame) for each in enrolled]
        crops = to_pixels(np.array([face.matched for face in own]))
        steps = [each.with_person(crops, "You") for each in steps]
        options["own"] = [payloads.probe(shown.recogniser, face) for face in own]
    if frame and photo:
        face = photo.in_frame(frame)
        options["photo"] = {"token": photo.token, **payloads.probe(shown.recogniser, face)}
        probes = np.concatenate([probes, to_pixels(face.matched)[None]])
    if frame and (enrolled or photo):  # everybody else shares the set's file
        options["steps"] = payloads.steps(steps, probes)
    yield Box(_misfiled(shown))
    yield Box([Parts("probes", PARTS, dataset, options=options, layout="probes", files=FILES)])


def _misfiled(shown: Demonstration) -> View:
    if count := len(shown.recogniser.misfiled):
        yield warning(
            f"{count} enrolled photos repeat one another under different names. They play no part "
            "in setting the threshold, but can be given either name. Check who is who."
        )


def _options(shown: Demonstration, choices: Choices) -> dict[str, object]:
    kinds = {
        "tested": shown.tested.tolist(),
        "stranger": shown.strangers.tolist(),
        "thing": shown.things,
    }
    return {
        "k": shown.recogniser.k,
        "enrolled": shown.enrolled.tolist(),
        "probes": [[kind, what] for kind, probes in kinds.items() for what in probes],
        "linked": {
            "probe": choices.linked_number("probe", len(shown.probes) - 1, default=-1),
            "step": choices.linked_number("steps", len(shown.steps) - 1, default=0),
            "known": choices.linked_text("apart", THRESHOLD),
            "near": choices.linked_text("near", THRESHOLD),
            "face": choices.linked_text("space", THRESHOLD),
        },
    }


def explanation(dataset: Dataset) -> View:
    shown = demonstration(dataset)
    people = counted(len(np.unique(shown.recogniser.subjects)), "person", "people")
    weights = counted(shown.recogniser.k, "weight")
    yield notes(
        f"**Who is it?** The eigenfaces come from {len(shown.enrolled):,} enrolled photos of "
        f"{people}. In Turk and Pentland’s method, a probe’s {weights} "
        "pick the nearest of them. The distance is then 1 − cos of the angle between the two whole "
        "pictures, so what the eigenfaces cannot rebuild counts too. Each step of the "
        "within-person method measures it differently, as the plot’s axis says, and has its own "
        "threshold. That accepts few photos of people who are left out in turn. A small distance "
        "is no proof of who it is.",
        "**Is it a face?** Face space is all that the eigenfaces can rebuild. A bare wall is "
        "rebuilt very well, so this test has its own eigenfaces, of small pictures whose "
        "brightness and contrast are evened out. Its threshold lies beyond the distances of "
        "enrolled people who are left out in turn, and about where made-up blobs begin.",
    )
    yield Box([caption(non_faces.CREDIT)], "credit-things")
