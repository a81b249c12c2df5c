"""Decide whether the pictures show faces, and whether they are cropped to them."""

import enum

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
    found = [(face, album.copies[i].shape) for i in looked_at if (face := album.face(i))]
    if 2 * len(found) < len(looked_at):
        return Showing.CROPS if _mean_is_a_face(album) else Showing.NO_FACES
    is_small = np.median([face.width / shape[1] for face, shape in found]) < CROP_SHARE
    is_large_photo = any(shape[0] * shape[1] > CROP_PIXELS for _, shape in found)
    return Showing.SNAPSHOTS if is_small or is_large_photo else Showing.CROPS


def _mean_is_a_face(album: Album) -> bool:
    """Tell whether the mean image is a face.

    It can be, even if each crop is too small or too dark.
    """
    h, w = size_within(album.copies[len(album) // 2].shape, SIDE**2)
    photos = (Image.fromarray(album.photo(index)).convert("L") for index in album.spread(AVERAGED))
    small = [np.asarray(photo.resize((w, h), Image.Resampling.BOX)) for photo in photos]
    mean = np.pad(enlarged(np.mean(small, axis=0)), SURROUND, "linear_ramp")
    return sum(box.votes for box in detect(mean, 2 * SIDE)) >= SURE_VOTES
