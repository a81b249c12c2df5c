"""Simulate clips in which David's face leaves the picture, with every frame's truth."""

from collections.abc import Iterator

import numpy as np
import skimage.data
from PIL import Image, ImageOps

from pca_core.arrays import Array, Floats, Pixels, to_pixels

SCENES = ("coffee", "rocket", "brick", "chelsea", "coins")
CHANGE_FRAMES = 30
AWAY_FRAMES = 40


def scene(name: str, size: tuple[int, ...]) -> Pixels:
    photo = Image.fromarray(getattr(skimage.data, name)()).convert("L")
    return np.array(ImageOps.fit(photo, (size[1], size[0])))


def away_and_back(
    frames: Pixels, boxes: Floats, other: Pixels, how: str, start: int
) -> tuple[Pixels, Floats]:
    """Make a clip that leaves for another scene at frame `start`, and returns.

    The change is a "pan" or a "dissolve".

    Return the frames and the face's centre in each. That is NaN while the face is out of sight.
    """
    going = np.linspace(0, 1, CHANGE_FRAMES)
    shares = np.concatenate([np.zeros(start), going, np.ones(AWAY_FRAMES), going[::-1]])
    shares = np.append(shares, np.zeros(AWAY_FRAMES))
    width = frames.shape[2]
    centres = (boxes[:, :2] + boxes[:, 2:] / 2)[: len(shares)]
    noise = np.random.default_rng(0)

    def filmed() -> Iterator[Array]:
        for frame, share in zip(frames, shares, strict=False):
            if how == "pan":
                left = round(share * width)
                picture = np.hstack([frame, other])[:, left : left + width]
            else:
                picture = (1 - share) * frame + share * other
            yield to_pixels(picture + noise.normal(0, 1.5, frame.shape))

    if how == "pan":
        centres[:, 0] -= shares * width
    centres[(centres[:, 0] < 0) | (shares > (1 if how == "pan" else 0.75))] = np.nan
    return np.array(list(filmed())), centres
