"""Test videos, made from the simulated clip."""

import struct
import tempfile
from pathlib import Path

import cv2
from PIL import Image

from tests.pictures import saved

CODECS = {"mp4": "mp4v", "mov": "mp4v", "webm": "VP80", "avi": "MJPG"}


def video(frames, ending="mp4", rate=15):
    if ending == "gif":
        first, *rest = map(Image.fromarray, frames)
        return saved(first, "GIF", save_all=True, append_images=rest, duration=1000 // rate)
    with tempfile.TemporaryDirectory() as folder:
        path, codec = Path(folder, f"clip.{ending}"), cv2.VideoWriter.fourcc(*CODECS[ending])
        writer = cv2.VideoWriter(str(path), codec, rate, frames[0].shape[::-1])
        for frame in frames:
            writer.write(cv2.cvtColor(frame, cv2.COLOR_GRAY2BGR))
        writer.release()
        return path.read_bytes()


def tagged_clockwise(mp4, quarters):
    """With the track's matrix set as a phone sets it: to be shown turned by so many quarters."""
    cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][quarters]
    matrix = struct.pack(">9i", *(v << 16 for v in (cos, sin, 0, -sin, cos, 0, 0, 0)), 1 << 30)
    start = mp4.rindex(b"tkhd") + 44
    return mp4[:start] + matrix + mp4[start + len(matrix) :]
