"""Load the Olivetti faces, which are ORL's photos cropped to 64 x 64."""

import io

import numpy as np

from pca_core.datasets.published import File, Published
from pca_core.images.archives import Member
from pca_core.images.dataset import Dataset

SUBJECTS = 40
PHOTOS = 10
SIDE = 64
LARGEST_FILE = 20 * 2**20


def _parse(members: list[Member]) -> Dataset:
    from scipy.io import matlab

    contents = (member.read() for member in members if member.size < LARGEST_FILE)
    if not (content := next((c for c in contents if c.startswith(b"MATLAB")), None)):
        raise ValueError("it is not a MATLAB file of that size")
    try:
        columns = matlab.loadmat(io.BytesIO(content), variable_names=["faces"])["faces"]
    except (KeyError, IndexError, TypeError, matlab.MatReadError) as error:
        raise ValueError("it has no readable variable called faces") from error
    # One image per column, and within it, one column of pixels after another.
    images = columns.T.reshape(-1, SIDE, SIDE).swapaxes(1, 2).astype(np.uint8)
    return Dataset("olivetti", images, {"subject": np.repeat(np.arange(1, SUBJECTS + 1), PHOTOS)})


PUBLISHED = Published(
    "the Olivetti set",
    (
        File(
            "olivettifaces.mat",
            ("https://ndownloader.figshare.com/files/5976027",),
            "sha256:b612fb967f2dc77c9c62d3e1266e0c73d5fca46a4b8906c18e454d41af987794",
        ),
    ),
    _parse,
    "a3f75007cc103363b61a63e06bec8ea4846407682ef6e7c9ae1eb9c1bd0e8a00",
)
