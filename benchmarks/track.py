"""Compare the tracker with the Haar detector on David, the clip of Ross and others (2008)."""

from pathlib import Path

import cv2
import numpy as np

from benchmarks.report import table, take_turns
from pca_core import track
from pca_core.arrays import Array, Floats, Pixels
from pca_core.faces.detector import CASCADE
from pca_core.runtime.paths import data_folder
from pca_core.tracking.checks import as_box
from pca_core.tracking.tracker import Settings, Tracker
from studies.faceless_clips import SCENES, away_and_back, scene
from studies.tracking import FRONTAL, david, marked, share_near

CLIP_RATE = 30  # frames a second, which is the most that such a clip has


def detected(frames: Pixels) -> Array:
    """Return the centre of the largest face in each frame, at OpenCV's default settings."""
    cascade = cv2.CascadeClassifier(str(Path(cv2.__file__).parent / "data" / CASCADE))
    nowhere = (np.inf, np.inf, 0, 0)
    found = [
        max(cascade.detectMultiScale(f), key=lambda box: box[2], default=nowhere) for f in frames
    ]
    return np.array([(left + width / 2, top + height / 2) for left, top, width, height in found])


def losses(frames: Pixels, boxes: Floats) -> None:
    centres = boxes[:, :2] + boxes[:, 2:] / 2
    runs = {
        f"A {how} to another scene and back": [
            marked(
                *away_and_back(frames[FRONTAL:], boxes[FRONTAL:], other, how, 30), boxes[FRONTAL]
            )
            for other in (scene(name, frames.shape[1:]) for name in SCENES)
        ]
        for how in ("pan", "dissolve")
    }
    runs["Every second frame"] = [
        marked(frames[seed % 2 :: 2], centres[seed % 2 :: 2], boxes[seed % 2], seed)
        for seed in range(8)
    ]
    rows = ((name, len(each), *np.sum(each, axis=0)) for name, each in runs.items())
    table(("Clips", "Runs", "Frames off the face", "Marked lost", "Runs that end on it"), rows)


def main() -> None:
    frames, boxes = david(data_folder() / "David.zip")
    box = as_box(boxes[0].tolist(), frames.shape[1:])
    rows = []
    for seed in range(5):
        template = Tracker(box, Settings(learn=False, seed=seed))
        by_template = np.array([template.see(frame).centre for frame in frames])
        learnt = track(frames, box, seed=seed)
        shares = (f"{share_near(centres, boxes):.1%}" for centres in (learnt.centres, by_template))
        rows.append((seed, *shares, learnt.lost.sum()))
    table(("Seed", "Learning", "First template", "Frames called lost"), rows)
    losses(frames, boxes)

    seconds = take_turns(3, lambda: track(frames, box), lambda: detected(frames))
    ours, haar = (len(frames) / value for value in seconds)
    print(f"\nThe detector is near in {share_near(detected(frames), boxes):.1%} of the frames.")
    print(
        f"{ours:.0f} frames a second: {ours / haar:.1f} times the detector's {haar:.0f},", end=" "
    )
    print(f"and {ours / CLIP_RATE:.1f} times {CLIP_RATE} a second.")


if __name__ == "__main__":
    main()
