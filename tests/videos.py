"""Write test videos in memory."""

import io
import struct

import av
import numpy as np
from PIL import Image

from tests.pictures import saved

CODECS = {"mp4": "libx264", "mov": "mpeg4", "webm": "libvpx", "avi": "mpeg4"}
HASTY = {"libx264": {"preset": "superfast"}, "libvpx": {"cpu-used": "8"}}
INTERLACED = {"flags": "+ildct+ilme", "x264-params": "tff=1"}


def video(frames, ending="mp4", rate=15, *, skipped=0, sound_seconds=0, options=None, **settings):
    """The first `skipped` frames lie before time zero, as after a trim without re-encoding."""
    if ending == "gif":
        return gif(frames, 1000 // rate)
    file = io.BytesIO()
    with av.open(file, "w", ending) as container:
        codec = settings.pop("codec", CODECS[ending])
        stream = container.add_stream(codec, rate, options or HASTY.get(codec))
        (stream.height, stream.width), stream.bit_rate = frames[0].shape, 2_000_000
        for name, value in settings.items():
            setattr(stream.codec_context, name, value)
        sound = container.add_stream("libopus", 48_000) if sound_seconds else None
        for index, pixels in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(np.dstack([pixels] * 3), "rgb24")
            frame.pts = index - skipped
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
        if sound:
            silence = np.zeros((1, 48_000 * sound_seconds), np.int16)
            frame = av.AudioFrame.from_ndarray(silence, layout="mono")
            frame.sample_rate, frame.pts = 48_000, 0
            container.mux([*sound.encode(frame), *sound.encode()])
    return file.getvalue()


def gif(frames, milliseconds):
    first, *rest = map(Image.fromarray, frames)
    return saved(first, "GIF", save_all=True, append_images=rest, duration=milliseconds)


def tagged_clockwise(mp4, quarters):
    """Tag a video as a phone does, so that it is shown turned by so many quarter turns."""
    cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][quarters]
    matrix = struct.pack(">9i", *(v << 16 for v in (cos, sin, 0, -sin, cos, 0, 0, 0)), 1 << 30)
    start = mp4.rindex(b"tkhd") + 44
    return mp4[:start] + matrix + mp4[start + len(matrix) :]
