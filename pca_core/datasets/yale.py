"""The Yale Face Database: 15 people under 11 conditions, read from the data folder."""

import io
import re
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

import numpy as np
from PIL import Image

from pca_core.archives import read_members
from pca_core.dataset import Dataset
from pca_core.errors import InputError
from pca_core.paths import data_folder

# The two published archives, and what some browsers unpack them to.
FILE_NAMES = ("yalefaces.tar.gz", "yalefaces.zip", "yalefaces.tar", "yalefaces")
SOURCE = "https://vismod.media.mit.edu/vismod/classes/mas622-00/datasets/YALE/yalefaces.tar.gz"
MIRROR = "http://vision.ucsd.edu/datasets/yale_face_dataset_original/yalefaces.zip"
COUNT = 165
DIGEST = "12c22b116b46688b9fa15e4857bde5ec5d987b1b70839e5a162aaff88b3e0b69"
CREDIT = "Faces: the Yale Face Database (Belhumeur, Hespanha and Kriegman, 1997), for research use."

PHOTO_NAME = re.compile(r"subject(\d\d)(?:\.(?!gif$)([a-z]+))?(?:\.gif)?", re.IGNORECASE)
# Left and right are the viewer's. The other conditions were taken without the extra lamp.
LIGHTING = {"leftlight": "left", "rightlight": "right", "centerlight": "centre"}
UNREADABLE = (OSError, EOFError, zlib.error, tarfile.TarError, zipfile.BadZipFile)


def load() -> Dataset:
    folder = data_folder()
    remedy = f"Get yalefaces.tar.gz from {SOURCE} or yalefaces.zip from {MIRROR} and put it in"
    problem = "The Yale faces are not on this machine."
    for path in (folder / name for name in FILE_NAMES):
        if path.exists():
            try:
                return _read(path)
            except InputError as error:
                problem = str(error)
    raise InputError(f"{problem} {remedy} {folder}")


def _read(path: Path) -> Dataset:
    photos = {}
    try:
        for name, content in read_members(path, lambda name: _identify(name) is not None):
            with Image.open(io.BytesIO(content)) as photo:
                photos[_identify(name)] = np.asarray(photo.convert("L"))
    except UNREADABLE as error:
        raise InputError(f"{path.name} is cut off, damaged or not an archive.") from error
    if len(photos) != COUNT:
        raise InputError(f"{path.name} holds {len(photos)} of Yale's {COUNT} photos.")

    order = sorted(filter(None, photos))
    labels = {
        "subject": np.array([subject for subject, _ in order]),
        "lighting": np.array([LIGHTING.get(condition, "ambient") for _, condition in order]),
        "condition": np.array([condition for _, condition in order]),
    }
    if len({photo.shape for photo in photos.values()}) == 1:
        dataset = Dataset("yale", np.array([photos[key] for key in order]), labels)
        # No hash of the archive is published, and repacking it does no harm: check the pixels.
        if dataset.pixel_digest == DIGEST:
            return dataset
    raise InputError(f"The photos in {path.name} differ from the published Yale faces.")


def _identify(name: PurePosixPath) -> tuple[int, str] | None:
    """Subject and condition. In the zip, subject01.gif is the one under the centre light."""
    match = PHOTO_NAME.fullmatch(name.name)
    return (int(match[1]), (match[2] or "centerlight").lower()) if match else None
