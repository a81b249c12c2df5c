"""Decide whether the pictures show faces, and whether they are cropped to them."""

import enum
import math

import numpy as np
from PIL import Image

from pca_core.faces.detector import detect
from pca_core.images.resize import size_within
from pca_core.importing.propose.upright import SIDE, enlarged
from pca_core.importing.read.album import CROP_PIXELS, Album

LOOKED_AT = 6  # photos in which a face is looked for
CROP_SHARE = 0.6  # a face this wide, as a share of the photo, has been cropped already
AVERAGED = 60  # photos
SURROUND = 14  # pixels. A tight crop, such as Yale B's, is found only with a dark head round it.
SURE_VOTES = 10


class Showing(enum.Enum):
    NO_FACES = enum.auto()
    CROPS = enum.auto()
    SNAPSHOTS = enum.auto()  # the face is a small part of the photo, or the photo is large


def showing(album: Album) -> Showing:
    """Return what the pictures show, judged from a few of them."""
    looked_at = album.spread(LOOKED_AT)
    enough = math.ceil(len(looked_at) / 2)
    large = [i for i in looked_at if math.prod(album.copies[i].shape[:2]) > CROP_PIXELS]
    small = [i for i in looked_at[::2] + looked_at[1::2] if i not in large]
    has_large_face = False  # one is enough to make the photos snapshots, so those come first
    is_cropped: list[bool] = []
    for index in large + small:
        if face := album.face(index):
            has_large_face |= index in large
            is_wide = face.width >= CROP_SHARE * album.copies[index].shape[1]
            is_cropped.append(is_wide and not has_large_face)
            # Each search is slow, so they stop as soon as half of the photos agree.
            if is_cropped.count(is_cropped[-1]) >= enough:
                break
    if len(is_cropped) < enough:
        return Showing.CROPS if _mean_is_a_face(album) else Showing.NO_FACES
    return Showing.CROPS if np.mean(is_cropped) > 0.5 else Showing.SNAPSHOTS


def _mean_is_a_face(album: Album) -> bool:
    """Tell whether the mean image is a face.

    It can be, even if each crop is too small or too dark.
    """
    h, w = size_within(album.copies[len(album) // 2].shape, SIDE**2)
    photos = (Image.fromarray(album.photo(index)).convert("L") for index in album.spread(AVERAGED))
    small = [np.asarray(photo.resize((w, h), Image.Resampling.BOX)) for photo in photos]
    mean = np.pad(enlarged(np.mean(small, axis=0)), SURROUND, "linear_ramp")
    return sum(box.votes for box in detect(mean, 2 * SIDE)) >= SURE_VOTES
