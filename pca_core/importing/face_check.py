"""Whether an album shows faces at all. Digits and other things have no people to be told apart."""

import numpy as np
from PIL import Image

from pca_core.faces.detector import detect
from pca_core.images.resize import size_within
from pca_core.importing.album import Album
from pca_core.importing.upright import SIDE, enlarged

LOOKED_AT = 6  # photos that decide the defaults, and make the preview
AVERAGED = 60
SURROUND = 14  # pixels. A tight crop, such as Yale B's, is found only with a dark head round it.
SURE_VOTES = 10


def shows_faces(album: Album) -> bool:
    """True if a face is found in half of a few photos."""
    looked_at = album.spread(LOOKED_AT)
    return 2 * sum(album.face(index) is not None for index in looked_at) >= len(looked_at)


def is_of_faces(album: Album) -> bool:
    """Also for tiny or badly lit crops, whose mean is a face. That test is the quicker one."""
    h, w = size_within(album.copies[len(album) // 2].shape, SIDE**2)
    photos = (Image.fromarray(album.photo(index)).convert("L") for index in album.spread(AVERAGED))
    small = [np.asarray(photo.resize((w, h), Image.Resampling.BOX)) for photo in photos]
    mean = np.pad(enlarged(np.mean(small, axis=0)), SURROUND, "linear_ramp")
    return sum(box.votes for box in detect(mean, 2 * SIDE)) >= SURE_VOTES or shows_faces(album)
