"""Make clips for Chromium's fake camera, 640 x 480 at 30 frames a second, with true places."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from pca_core.arrays import Pixels, to_pixels
from pca_core.images.channels import in_colour
from pca_core.images.placement import Frame, Placement, warp

SIZE = (480, 640)
RATE = 30
FRAME_READER = Path(__file__).with_name("follow.js")  # notes which frames a page has rebuilt
NOISE = 3  # grey levels


def drifting(count: int) -> list[Placement]:
    """Return a path across the frame for a face that grows from 110 to 220 pixels wide.

    The face also turns by 15 degrees each way.
    """
    turn = 2 * np.pi * np.arange(count) / count
    x, y = 320 + 110 * np.sin(turn), 240 + 40 * np.sin(2 * turn)
    widths = 110 * 2 ** (0.5 - 0.5 * np.cos(turn))
    angles = 15 * np.sin(2 * turn)
    return [Placement(*row) for row in np.c_[x, y, widths, angles].tolist()]


def filmed(photo: Pixels, face: Placement, path: Iterable[Placement]) -> Iterator[Pixels]:
    """Yield frames of a photo whose face follows the path, with a camera's noise."""
    noise = np.random.default_rng(0).normal(0, NOISE, (7, *SIZE, 1)).astype(np.float32)
    for i, target in enumerate(path):
        yield to_pixels(in_colour(warp(photo, face, Frame(SIZE, target))) + noise[i % len(noise)])


def fake_camera(path: Path, frames: Iterable[Pixels]) -> list[str]:
    """Writes the frames, and returns the flags with which Chromium plays them in a loop."""
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{SIZE[1]} H{SIZE[0]} F{RATE}:1 Ip A1:1 C420jpeg\n".encode())
        for number, frame in enumerate(frames):
            # Its number, as twelve black or white squares, for `follow.js` to read.
            frame[:8, :96] = np.repeat(255 * (number >> np.arange(12) & 1), 8)[:, None]
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-video-capture={path}"]
