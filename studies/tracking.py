"""These functions read the David clip, and score a track against its published boxes."""

import zipfile
from pathlib import Path

import numpy as np

from pca_core import load_photo, track
from pca_core.arrays import Array, Floats, Pixels

NEAR = 20  # pixels
OFF = 30  # pixels
FRONTAL = 215  # the frame from which David faces the camera again


def david(path: Path) -> tuple[Pixels, Floats]:
    """Read the frames of the David clip, and the published box in each."""
    with zipfile.ZipFile(path) as archive:
        names = sorted(archive.namelist())
        frames = [load_photo(archive.read(name)) for name in names if name.endswith(".jpg")]
        boxes = archive.read(next(name for name in names if name.endswith("rect.txt")))
    return np.array(frames), np.loadtxt(boxes.decode().splitlines(), delimiter=",")


def share_near(centres: Array, boxes: Floats) -> float:
    return float(np.mean(np.linalg.norm(centres - boxes[:, :2] - boxes[:, 2:] / 2, axis=1) <= NEAR))


def marked(frames: Pixels, centres: Floats, box: Floats, seed: int = 0) -> tuple[int, int, bool]:
    """Count the frames off the face and the marked ones among them. Say if it ends on the face."""
    result = track(frames, box.tolist(), seed=seed)
    is_on = np.linalg.norm(result.centres - centres, axis=1) <= OFF  # which NaN is not
    return int(np.sum(~is_on)), int(result.lost[~is_on].sum()), bool(is_on[-1])
