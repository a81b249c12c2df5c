"""Read the start of a video from memory, small and grey."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from pca_core.arrays import Pixels, read_only
from pca_core.errors import InputError
from pca_core.faces.detector import detect
from pca_core.faces.finder import find_faces
from pca_core.images.archives import too_large
from pca_core.tracking.checks import Rectangle
from pca_core.tracking.clip import Clip, box_round

if TYPE_CHECKING:
    import av

MAX_BYTES = 200 * 2**20
MAX_PIXELS = 4096 * 2304
SECONDS = 20
RATE = 15
LONGEST_SIDE = 320
FADED = 0.8  # of the usual contrast
LOOKS = 40  # frames in which a face is looked for, about
FASTEST = 240  # frames a second, which bounds the work on a file whose clock stands still
FORMATS_IN_WORDS = "MP4, MOV, WebM or animated GIF"
# FFmpeg would otherwise follow a playlist to other files and hosts.
CONFINED = {"format_whitelist": "mov,matroska,gif", "protocol_whitelist": "none"}
# It gives one error for a file of another kind and for a damaged one. These tell them apart.
STARTS = (b"\x1a\x45\xdf\xa3", b"GIF87a", b"GIF89a")
FIRST_ATOMS = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
DAMAGED = "The video is cut off or damaged, or its codec is unknown. Save it again as MP4 (H.264)."


def read_video(content: bytes) -> Clip:
    """Read a video upright, with a box round the first face that appears."""
    import av

    if len(content) > MAX_BYTES:
        raise too_large(len(content), MAX_BYTES)
    if not content.startswith(STARTS) and content[4:8] not in FIRST_ATOMS:
        raise InputError(f"The file is not a video that can be read here. Use {FORMATS_IN_WORDS}.")

    # Before version 19, PyAV stops at a tag that is not UTF-8 unless it is told not to.
    major = int(av.__version__.partition(".")[0])
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if major < 19 else {}
    frames: list[Pixels] = []
    seconds: list[float] = []
    cut = broken_off = False
    try:
        with av.open(io.BytesIO(content), "r", options=CONFINED, **lenient) as file:
            for count, frame in enumerate(_frames(file)):
                if not count:
                    start = frame.time or 0
                    turns = round(frame.rotation / 90)
                    # Some cameras store pixels that are not square.
                    shown = frame.width * float(file.streams.video[0].sample_aspect_ratio or 1)
                    reduction = max(1, max(shown, frame.height) / LONGEST_SIDE)
                    w, h = (max(1, round(side / reduction)) for side in (shown, frame.height))
                now = (frame.time or 0) - start
                if cut := now >= SECONDS or count > SECONDS * FASTEST:
                    break
                # The first frame of each fifteenth of a second, by the video's own clock.
                if not seconds or int(now * RATE + 0.02) > int(seconds[-1] * RATE + 0.02):
                    grey = frame.reformat(w, h, "gray", interpolation="AREA").to_ndarray()
                    frames.append(np.rot90(grey, turns).astype(np.uint8, order="C"))
                    seconds.append(now)
    except (av.FFmpegError, EOFError):
        broken_off = True

    if not frames:
        raise InputError(DAMAGED)
    if len(frames) == 1:
        raise InputError(f"The file has only one frame. Use a video: {FORMATS_IN_WORDS}.")
    stack = read_only(np.array(frames))
    first, box = _first_face(stack)
    return Clip(
        stack,
        np.array(seconds),
        box,
        truth=None,
        reduction=reduction,
        cut=cut,
        broken_off=broken_off,
        start=first,
    )


def _first_face(frames: Pixels) -> tuple[int, Rectangle | None]:
    """Find the first face.

    Frames of a fade are skipped, because they are too dark to learn from.
    """
    contrasts = np.array([frame.std() for frame in frames[:-1]])
    lit = np.flatnonzero(contrasts >= FADED * np.quantile(contrasts, 0.75))
    for index in lit[:: max(2, len(lit) // LOOKS)].tolist():
        # The thorough search takes a second where there is no face.
        if (index == lit[0] or detect(frames[index], LONGEST_SIDE)) and (
            faces := find_faces(frames[index], most=1)
        ):
            return index, box_round(faces[0])
    return int(lit[0]), None


def _frames(file: "av.container.InputContainer") -> Iterator["av.VideoFrame"]:
    """Raises EOFError if the file ends well before its header says."""
    if not file.streams.video:
        raise InputError(f"The file holds no picture. Use a video: {FORMATS_IN_WORDS}.")
    stream = file.streams.video[0]
    end = 0.0
    w, h = (getattr(stream.codec_context, side, 0) for side in ("width", "height"))
    if w * h > MAX_PIXELS:
        raise InputError(f"The video is {w:,} x {h:,} pixels. Save a copy in 4K or less.")
    # The header counts sound that goes on and a last frame that is held, so those count here too.
    for packet in file.demux():
        if packet.pts is not None:
            end = max(end, float((packet.pts + (packet.duration or 0)) * packet.time_base))
        if packet.stream is stream:
            yield from stream.decode(packet)
    if end < 0.8 * (file.duration or 0) / 1e6 - 0.5:
        raise EOFError
