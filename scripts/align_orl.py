"""Recompute assets/orl/placements.csv, from which `orl-aligned` is cut.

It starts from the detector's boxes. In each round, every photo is refined against the face
space of other people's current placements, exactly as a visitor's photo will be.
"""

from dataclasses import astuple
from itertools import compress

import numpy as np

from pca_core.arrays import Pixels
from pca_core.datasets import orl
from pca_core.faces import bundled
from pca_core.faces.detector import detect
from pca_core.faces.refiner import Refiner
from pca_core.images.placement import Placement

ROUNDS = 5
FOLDS = 4


def median(faces: list[Placement]) -> Placement:
    return Placement(*np.median([astuple(face) for face in faces], axis=0))


def detected(photos: Pixels) -> list[Placement]:
    """Return the detector's largest box in each photo, or the usual box if none is large."""
    boxes = [[box.face for box in detect(photo, 112)] for photo in photos]
    found = [max(faces, key=lambda face: face.width, default=None) for faces in boxes]
    usual = median([face for face in found if face])
    return [face if face and face.width > 0.7 * usual.width else usual for face in found]


def main() -> None:
    dataset = orl.load()
    photos = dataset.images
    fold = dataset.labels["subject"] % FOLDS
    faces = start = detected(photos)
    for _ in range(ROUNDS):
        refiners = [
            Refiner(photos[fold != f], list(compress(faces, fold != f))) for f in range(FOLDS)
        ]
        faces = [refiners[f].refine(*pair)[0] for f, *pair in zip(fold, photos, start, strict=True)]
        # Nothing holds the common frame in place, so undo its drift in height and size.
        drift, home = median(faces), median(start)
        unit = Placement(0, 0, 1)
        back = Placement(0, (home.y - drift.y) / drift.width, home.width / drift.width)
        faces = [back.carried(unit, face) for face in faces]

    rows = [astuple(face) for face in faces]
    np.savetxt(bundled.PLACEMENTS, rows, "%.2f", ",", header="x,y,width,angle", comments="")


if __name__ == "__main__":
    main()
