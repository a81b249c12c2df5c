"""Pack the probes, which are the test photos, for the scripts of the Recognise page."""

import numpy as np

from pages.browser.encoding import text_of
from pages.server.files_of_sets import set_file
from pca_core import Dataset, InputError
from pca_core.arrays import Pixels, to_pixels
from pca_core.exports.compact import display_size
from pca_core.images.resize import shrink, size_within
from pca_core.images.tone import Cut
from pca_core.recognition.demonstration import demonstration
from pca_core.recognition.recogniser import Evidence, Recogniser

SHOWN_PIXELS = 160 * 120


def _probe_count(dataset: Dataset) -> int:
    try:
        return len(demonstration(dataset).probes)
    except InputError:
        return 0


@set_file("probe.json", _probe_count)
def _probe_file(dataset: Dataset, index: int) -> object:
    shown = demonstration(dataset)
    file = probe(shown.recogniser, Cut(shown.probes[index].astype(float)))
    is_in_set = index < len(shown.tested) + len(shown.strangers)
    if is_in_set and (file["height"], file["width"]) == display_size(dataset):
        del file["pixels"]  # which are in the face's own file
    return file


def probe(recogniser: Recogniser, face: Cut) -> dict[str, object]:
    """Return a probe's picture and its reconstruction, for the browser."""
    model = recogniser.model
    (h, w) = size_within(face.own.shape, SHOWN_PIXELS)
    weights = model.project(face.matched, recogniser.k)
    pair = np.array([face.own, face.undone(model.reconstruct(weights))])
    pixels, rebuilt = map(text_of, to_pixels(shrink(pair, (h, w))))
    return {"height": h, "width": w, "pixels": pixels, "rebuilt": rebuilt}


@set_file("steps.json", lambda dataset: min(1, _probe_count(dataset)))
def _steps_file(dataset: Dataset, _: int) -> object:
    shown = demonstration(dataset)
    return steps(shown.steps, shown.probes)


def steps(recognisers: list[Recogniser], probes: Pixels) -> list[dict[str, object]]:
    """Return each recogniser's thresholds, and its evidence on every probe."""
    return [
        {
            "known": round(each.known_within, 5),
            "face": round(each.space.threshold, 4),
            "evidence": _rows(each.evidence(probes)),
        }
        for each in recognisers
    ]


def _rows(evidence: Evidence) -> list[list[object]]:
    """Return for each probe its distance from face space, its nearest photos and both distances."""
    pair = evidence.distances.round(5), evidence.by_weights.round(4)
    columns = evidence.from_face_space.round(4), evidence.nearest, *pair
    return [list(row) for row in zip(*(column.tolist() for column in columns), strict=True)]
