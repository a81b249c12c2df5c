"""Reading the start of a video from memory, small and grey."""

import io
import math

import numpy as np

from pca_core.arrays import Pixels, read_only
from pca_core.errors import InputError
from pca_core.faces.finder import find_faces
from pca_core.tracking.clip import Clip, box_round

MAX_BYTES = 200 * 2**20
MAX_PIXELS = 4096 * 2304
SECONDS, RATE, LONGEST_SIDE = 20, 15, 320
FASTEST = 240  # frames a second, which bounds the work on a file whose clock stands still
FORMATS_IN_WORDS = "MP4, MOV, WebM or animated GIF"
# FFmpeg would also follow a playlist to other files and hosts, so only these get as far as it.
STARTS = (b"\x1a\x45\xdf\xa3", b"GIF87a", b"GIF89a")
FIRST_ATOMS = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
DAMAGED = "The video is cut off or damaged, or its codec is unknown. Save it again as MP4 (H.264)."


def read_video(content: bytes) -> Clip:
    """Upright by its rotation tag, with a box round the largest face in the first frame."""
    import cv2

    if len(content) > MAX_BYTES:
        raise InputError(
            f"The file is {math.ceil(len(content) / 2**20):,} MB. "
            f"The limit is {MAX_BYTES // 2**20} MB: trim the video."
        )
    if not content.startswith(STARTS) and content[4:8] not in FIRST_ATOMS:
        raise InputError(f"The file is not a video that can be read here. Use {FORMATS_IN_WORDS}.")

    stream = io.BytesIO(content)
    video = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, [])  # type: ignore[call-overload]
    frames: list[Pixels] = []
    seconds: list[float] = []
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        w, h = (
            int(video.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)
        )
        if w * h > MAX_PIXELS:
            raise InputError(f"The video is {w:,} x {h:,} pixels. Save a copy in 4K or less.")
        reduction, now = max(1, max(h, w) / LONGEST_SIDE), 0.0
        promised = video.get(cv2.CAP_PROP_FRAME_COUNT) / (video.get(cv2.CAP_PROP_FPS) or 1)
        size = max(1, round(w / reduction)), max(1, round(h / reduction))
        for _ in range(SECONDS * FASTEST + 1):
            if not video.grab() or (now := video.get(cv2.CAP_PROP_POS_MSEC) / 1000) >= SECONDS:
                break
            # The first frame of each fifteenth of a second, by the video's own clock.
            if not seconds or int(now * RATE + 0.02) > int(seconds[-1] * RATE + 0.02):
                found, colour = video.retrieve()
                if found:
                    grey = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
                    frames.append(
                        np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)
                    )
                    seconds.append(now)
    finally:
        video.release()

    if not frames:
        raise InputError(DAMAGED)
    if len(frames) == 1:
        raise InputError(f"The file has only one frame. Use a video: {FORMATS_IN_WORDS}.")
    box = next(map(box_round, find_faces(frames[0], most=1)), None)
    cut, broken_off = now >= SECONDS, now < 0.8 * min(promised, SECONDS) - 0.5
    return Clip(
        read_only(np.array(frames)), np.array(seconds), box, None, reduction, cut, broken_off
    )
