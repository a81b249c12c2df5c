"""Let a visitor try the recogniser on one photo at a time. `js/` draws the view."""

from collections.abc import Sequence

import numpy as np

from pages.browser.naming import counted
from pages.browser.parts import Parts
from pages.recognise import payloads
from pages.view.blocks import Box, FoldOut, View, Working, caption, notes, warning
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
    """Yield the probes and their verdicts, with any photos that the visitor has sent."""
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
            f"{count} enrolled photos appear twice, under different names. The threshold is set "
            "without them, but a probe may get either name. Check who is who."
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
            "why": choices.linked_text("why", "[01]"),
        },
    }


def explanation(dataset: Dataset) -> View:
    shown = demonstration(dataset)
    people = counted(len(np.unique(shown.recogniser.subjects)), "person", "people")
    weights = counted(shown.recogniser.k, "weight")
    method = notes(
        f"**Who is it?** The training set has {len(shown.enrolled):,} photos of {people}. We say "
        "that these people are *enrolled*. A photo to be recognised is a *probe*. Turk and "
        f"Pentland’s method computes the probe’s {weights}, and finds the training photo with the "
        "nearest weights. Then it compares the two whole pictures. If they are closer than a "
        "*threshold*, the person is known. This threshold rejects most strangers, but a small "
        "distance does not prove who it is. Both distances are 1 − cos of an angle.",
        "**Is it a face?** *Face space* is the set of all pictures that the eigenfaces can "
        "rebuild. A probe that is far from face space is not a face. A plain wall is easy to "
        "rebuild, so this test first makes each picture small and gives it a standard brightness "
        "and contrast. Its threshold is high enough to accept new faces, and low enough to reject "
        "most random patterns.",
    )
    yield FoldOut("How the method works", [method])
    yield Box([caption(non_faces.CREDIT)], "credit-things")
