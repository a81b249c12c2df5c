"""A clip is a short grey video. The page opens on the simulated one that is made here."""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Floats, Pixels, read_only, to_pixels
from pca_core.datasets import cached_dataset
from pca_core.faces import bundled
from pca_core.images.placement import Frame, Placement, warp
from pca_core.runtime.cache import shared
from pca_core.runtime.disk_cache import cached_on_disk
from pca_core.tracking.checks import Rectangle
from pca_core.tracking.tracker import FACE_SHAPE

SIZE = (240, 320)
COUNT = 150
RATE = 15
PHOTOS = (94, 90, 96, 92, 94)  # of one person in ORL, which melt into each other
FACE_WIDTH = 60  # pixels


@dataclass(frozen=True, eq=False)
class Clip:
    frames: Pixels  # (n, h, w)
    seconds: Floats  # (n,), the time of each
    box: Rectangle | None = None  # round the first face to appear, if one does
    truth: Floats | None = None  # (n, 2), the face's centre, if it was planted
    reduction: float = 1  # the video's own size over that of the frames
    cut: bool = False  # whether the video goes on
    broken_off: bool = False  # whether it ends well before its header says
    start: int = 0  # the frame that has the box, and from which it is followed


def box_round(face: Placement) -> Rectangle:
    width = face.width
    height = FACE_SHAPE * face.width
    return face.x - width / 2, face.y - height / 2, width, height


@shared.remember
def simulated() -> Clip:
    """Simulate a head that moves, turns and comes nearer, while a lamp swings round it."""
    t = np.linspace(0, 1, COUNT)
    xs, ys = 160 - 85 * np.cos(2.6 * np.pi * t), 120 + 38 * np.sin(4 * np.pi * t)
    widths = FACE_WIDTH * (1 + 0.3 * np.sin(np.pi * t))
    angles = 20 * np.sin(3 * np.pi * t)
    faces = [Placement(*row) for row in zip(xs, ys, widths, angles, strict=True)]
    frames = cached_on_disk("clip", "", lambda: {"frames": _filmed(faces, t)})["frames"]
    path = np.column_stack([xs, ys])
    return Clip(read_only(frames), np.arange(COUNT) / RATE, box_round(faces[0]), path)


def _filmed(faces: list[Placement], times: Floats) -> Pixels:
    from scipy.ndimage import gaussian_filter

    rng = np.random.default_rng(0)
    blotches = gaussian_filter(rng.normal(size=SIZE), 9)
    wall = 150 + 28 * blotches / blotches.std()
    frames = (_frame(wall, face, time) for face, time in zip(faces, times, strict=True))
    return np.array([to_pixels(frame + rng.normal(0, 1.5, SIZE)) for frame in frames])


def _frame(wall: Floats, face: Placement, time: float) -> Floats:
    photos = cached_dataset("orl").images
    placements = bundled.placements()
    shares = np.maximum(1 - np.abs(time * (len(PHOTOS) - 1) - np.arange(len(PHOTOS))), 0)
    head = sum(
        share * warp(photos[index], placements[index], Frame(SIZE, face))
        for index, share in zip(PHOTOS, shares, strict=True)
        if share
    )
    y, x = np.indices(SIZE) + 0.5
    on_face = (x + 1j * y - face.centre) / face.across  # in face widths, upright
    cover = np.clip(12 * (1 - np.hypot(on_face.real / 0.58, (on_face.imag + 0.06) / 0.76)), 0, 1)
    dusk = np.sin(np.pi * time) ** 2
    light = (1 - 0.5 * dusk) * np.maximum(1 + 1.8 * dusk * np.cos(2.4 * time) * on_face.real, 0.15)
    return cover * head * light + (1 - cover) * wall * (1 - 0.15 * dusk)
