"""Find and place every face in a photo. The detector proposes, and the refiner decides."""

import math
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Pixels
from pca_core.faces import bundled
from pca_core.faces.detector import Detection, detect
from pca_core.faces.refiner import Refiner
from pca_core.images.channels import in_grey
from pca_core.images.placement import Placement
from pca_core.runtime.cache import shared

# (longer side in pixels, tilts), each tried only if those before it found no sure face:
# upright; tilted; small and far away; lying on its side or upside down.
SEARCHES = ((480, (0,)), (400, (-15, 15, -32, 32)), (1024, (0,)), (320, (-55, 55, -90, 90, 180)))
MOST_FACES = 60
# The misfit that a box may have grows with its votes. Neither sign is enough alone: a side-lit
# face fits badly but has many votes, and clutter fits badly and has few.
MISFIT = 0.33
PER_VOTE = 0.028
WORST_MISFIT = 0.85
# Each further search gives clutter another chance, so those after the first allow less.
LATER_SHARE = 0.7
SURE = 0.55  # of the allowed misfit: lettering, or a face upside down, does not fit so well
LARGER = 1.1
SMALLER = 0.7
CROWD = 4
GROUP_TILTS = (-28, 28)
SAME_PLACE = 0.6  # face widths
FEWEST_TRIED = 24  # boxes
LIT = 100  # the mean grey level that a dim photo is given
MOST_GAIN = 16


@dataclass(frozen=True)
class Found:
    face: Placement
    doubt: float  # its misfit, as a share of what its votes allow


def find_faces(photo: Pixels, most: int = MOST_FACES) -> list[Placement]:
    """Return the largest faces, largest first."""
    grey = in_grey(photo)
    searches = (
        _search(np.float32(gain) * grey if gain > 1 else grey, most) for gain in _gains(grey)
    )
    return next(filter(None, searches), [])


def _search(photo: Array, most: int) -> list[Placement]:
    tries: list[list[Found]] = []
    for attempt, (side, tilts) in enumerate(SEARCHES):
        boxes = [box for tilt in tilts for box in detect(photo, side, tilt)]
        tries.append(_confirmed(photo, boxes, [], most, LATER_SHARE if attempt else 1))
        if _doubt(tries[-1]) < SURE:
            break
    # A later search must do clearly better, or it would turn a poorly lit face on its side.
    best = min(tries, key=lambda found: _doubt(found) / (1 if found is tries[0] else LATER_SHARE))
    if best and best is tries[0]:
        best = _confirmed(photo, _missed(photo, best, most), best, most, LATER_SHARE)
    return sorted((found.face for found in best), key=lambda face: -face.width)[:most]


def portrait_face(photo: Pixels) -> Placement | None:
    """Find one upright face that fills a fifth of the width or more.

    This is quicker than a full search.
    """
    photo = in_grey(photo)
    boxes = detect(photo, SEARCHES[0][0], smallest=photo.shape[1] / 5)
    best = max(boxes, key=lambda box: box.votes, default=None)
    return refiner().refine(photo, best.face)[0] if best else None


def upright_faces(photo: Pixels, smallest: float) -> list[Placement]:
    """Return the upright faces that are at least so many pixels wide. This is quick."""
    boxes = detect(photo, SEARCHES[0][0], smallest=smallest)
    return [found.face for found in _confirmed(photo, boxes, [], CROWD, share=1)]


def is_face_at(photo: Pixels, place: Placement) -> bool:
    """Tell whether a place fits as well as any face that a search would accept."""
    return refiner().refine(in_grey(photo), place)[1] < WORST_MISFIT


def _gains(photo: Array) -> list[float]:
    """Return the factors by which to brighten a photo: the detector passes over dim windows.

    It takes bytes, so the first factor clips nothing, and a bright face on black stays a face.
    A second one is for a dim face beside a lamp.
    """
    wanted = min(MOST_GAIN, LIT * photo.size / (float(photo.sum(dtype=float)) + 1))
    unclipped = max(1, 255 / max(1, float(photo.max())))
    return [unclipped, wanted] if wanted > 2 * unclipped else [min(wanted, unclipped)]


def _doubt(faces: list[Found]) -> float:
    return min((found.doubt for found in faces), default=math.inf)


def _missed(photo: Pixels, upright: list[Found], most: int) -> list[Detection]:
    """Search a group again for tilted heads and for small faces in the back row."""
    widths = [found.face.width for found in upright]
    smallest = LARGER * max(widths) if most == 1 else SMALLER * min(widths)
    boxes = [box for tilt in GROUP_TILTS for box in detect(photo, SEARCHES[1][0], tilt, smallest)]
    return boxes + (detect(photo, SEARCHES[2][0]) if len(upright) >= CROWD else [])


def _confirmed(
    photo: Pixels, boxes: list[Detection], known: list[Found], most: int, share: float
) -> list[Found]:
    """Return the known faces, and up to `most` more from the boxes that fit a face."""
    faces = list(known)
    for box in sorted(boxes, key=lambda box: -box.face.width)[: max(2 * most, FEWEST_TRIED)]:
        if any(abs(box.face.centre - f.face.centre) < SAME_PLACE * f.face.width for f in faces):
            continue
        face, misfit = refiner().refine(photo, box.face)
        if (doubt := misfit / min(MISFIT + PER_VOTE * box.votes, WORST_MISFIT)) < share:
            faces.append(Found(face, doubt))
        if len(faces) == len(known) + most:
            break
    return faces


@shared.remember
def refiner() -> Refiner:
    return Refiner(bundled.photos(), bundled.placements())
