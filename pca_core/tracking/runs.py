"""Track a whole clip in short turns, so that progress shows and other jobs get their turn."""

from collections.abc import Callable, Sequence

import numpy as np

from pca_core.arrays import Pixels
from pca_core.runtime import worker
from pca_core.tracking.checks import Rectangle
from pca_core.tracking.clip import Clip
from pca_core.tracking.tracker import Settings, Sighting, Tracker, off_the_face

FRAMES_A_TURN = 30
LOST_FOR = 3  # frames in a row; a blink or a blur is not yet a loss
ASTRAY = 0.5  # of the box's width, from a planted centre
COLUMNS = "frame,seconds,x,y,width,height,degrees,error,lost"


def follow(
    clip: Clip, box: Rectangle, settings: Settings, report: Callable[[int], object]
) -> list[Sighting]:
    tracker = Tracker(box, settings)
    sightings = list[Sighting]()
    for start in range(clip.start, len(clip.frames), FRAMES_A_TURN):
        report(start)
        tracker, found = worker.run(_turn, tracker, clip.frames[start : start + FRAMES_A_TURN])
        sightings += found
    return sightings


def _turn(tracker: Tracker, frames: Pixels) -> tuple[Tracker, list[Sighting]]:
    return tracker, [tracker.see(frame) for frame in frames]


def losses(clip: Clip, box: Rectangle, sightings: Sequence[Sighting]) -> list[bool]:
    """Tell for each frame whether the face is lost.

    The planted path decides if there is one, and otherwise the tracker's own doubt.
    """
    from scipy.ndimage import binary_opening

    if clip.truth is not None and box == clip.box and not clip.start:
        centres = np.array([sighting.centre for sighting in sightings])
        return (np.linalg.norm(centres - clip.truth, axis=1) > ASTRAY * box[2]).tolist()
    lost, gone, unseen_for = np.transpose([(s.lost, s.gone, s.unseen_for) for s in sightings])
    return binary_opening(lost | off_the_face(gone, unseen_for), np.ones(LOST_FOR)).tolist()


def as_csv(clip: Clip, sightings: Sequence[Sighting], lost: Sequence[bool]) -> str:
    """Write a track as CSV, in the pixels of the upright video at its own size."""
    lines = [COLUMNS]
    rows = zip(clip.seconds[clip.start :], sightings, lost, strict=True)
    for frame, (seconds, seen, gone) in enumerate(rows, clip.start):
        numbers = [*(clip.reduction * np.array([*seen.centre, *seen.size])), seen.angle, seen.error]
        lines.append(f"{frame},{seconds:.3f},{','.join(f'{n:z.2f}' for n in numbers)},{gone:d}")
    return "\n".join(lines) + "\n"
