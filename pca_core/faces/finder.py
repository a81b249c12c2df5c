"""Every face in a photo, placed exactly: the detector proposes and the misfit decides."""

from pca_core.arrays import Pixels
from pca_core.datasets import aligned, cached_dataset
from pca_core.faces.detector import Box, detect
from pca_core.faces.refiner import Refiner
from pca_core.images.placement import Placement
from pca_core.runtime.cache import shared

# (longer side in pixels, tilts), each tried only if those before it found no face:
# upright; tilted; small and far away; lying on its side or upside down.
SEARCHES = ((480, (0,)), (400, (-15, 15, -32, 32)), (1024, (0,)), (320, (-55, 55, -90, 90, 180)))
MOST_FACES = 12
# The misfit that a box may have grows with its votes. Neither sign is enough alone: a side-lit
# face fits badly but has many votes, and clutter fits badly and has few.
MISFIT, PER_VOTE, WORST_MISFIT = 0.33, 0.028, 0.85
# Each further search gives clutter another chance, so those after the first allow less.
LATER_SHARE = 0.7


def find_faces(photo: Pixels, most: int = MOST_FACES) -> list[Placement]:
    """The largest faces, largest first."""
    for attempt, (side, tilts) in enumerate(SEARCHES):
        boxes = [box for tilt in tilts for box in detect(photo, side, tilt)]
        if faces := _confirmed(photo, boxes, most, LATER_SHARE if attempt else 1):
            return faces
    return []


def _confirmed(photo: Pixels, boxes: list[Box], most: int, share: float) -> list[Placement]:
    faces: list[Placement] = []
    for box in sorted(boxes, key=lambda box: -box.face.width)[: 2 * MOST_FACES]:
        if any(abs(box.face.centre - face.centre) < 0.6 * face.width for face in faces):
            continue
        face, misfit = refiner().refine(photo, box.face)
        if misfit < share * min(MISFIT + PER_VOTE * box.votes, WORST_MISFIT):
            faces.append(face)
        if len(faces) == most:
            break
    return faces


@shared.remember
def refiner() -> Refiner:
    return Refiner(cached_dataset("orl").images, aligned.placements())
