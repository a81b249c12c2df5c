"""Find faces roughly, with the Haar cascade that ships with OpenCV (Viola and Jones)."""

import math
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pca_core.arrays import Pixels, to_pixels
from pca_core.images.placement import Frame, Placement, warp, whole

CASCADE = "haarcascade_frontalface_alt2.xml"
MARGIN = 0.15  # the cascade needs some room round a face that fills the photo
# The part of the cascade's box that counts as the face: its width, and how far down it lies.
WIDTH_IN_BOX = 0.8
DROP_IN_BOX = 0.03
ROOMY_WIDTH = 40  # pixels, at which a face gets as many votes as at any larger size
MOST_ENLARGED = 2.0
LEAST_BOX = 22
GROWTH = 1.12  # from one size of window to the next
NEIGHBOURS = 2  # a box needs more votes than this


@dataclass(frozen=True)
class Detection:
    face: Placement
    votes: int  # the number of overlapping windows that the cascade accepted


def cascade_xml() -> str:
    """Read by Python, because OpenCV cannot open a path with accents on Windows."""
    import cv2

    return (Path(cv2.__file__).parent / "data" / CASCADE).read_text(encoding="utf-8")


_loaded = threading.local()  # one classifier cannot serve two threads


def _cascade() -> Any:
    import cv2

    if not hasattr(_loaded, "cascade"):
        storage = cv2.FileStorage(cascade_xml(), cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        _loaded.cascade = cv2.CascadeClassifier()
        _loaded.cascade.read(storage.getFirstTopLevelNode())
    return _loaded.cascade


def detect(photo: Pixels, side: int, tilt: float = 0, smallest: float = 0) -> list[Detection]:
    """Detect faces tilted by about `tilt` degrees, in a copy with `side` pixels on its longer side.

    Knowing the `smallest` width that is wanted, in the photo's pixels, saves most of the time.
    """
    h, w = photo.shape
    if smallest > min(h, w):
        return []
    scale = min(side / max(h, w), MOST_ENLARGED, ROOMY_WIDTH / smallest if smallest else math.inf)
    least = max(LEAST_BOX, int(0.9 * scale * smallest / WIDTH_IN_BOX))
    cos, sin = abs(math.cos(math.radians(tilt))), abs(math.sin(math.radians(tilt)))
    margin = 2 * MARGIN * min(h, w)
    rows, columns = (math.ceil(scale * (a * cos + b * sin + margin)) for a, b in ((h, w), (w, h)))
    in_copy = Placement(columns / 2, rows / 2, scale * w, -tilt)
    copy = to_pixels(warp(photo, whole(photo), Frame((rows, columns), in_copy)))

    boxes, votes = _cascade().detectMultiScale2(
        copy, scaleFactor=GROWTH, minNeighbors=NEIGHBOURS, minSize=(least, least)
    )
    found = []
    for (left, top, size, _), count in zip(boxes, votes, strict=True):
        face = Placement(left + size / 2, top + size * (0.5 + DROP_IN_BOX), size * WIDTH_IN_BOX)
        found.append(Detection(face.carried(in_copy, whole(photo)), int(count)))
    return found
