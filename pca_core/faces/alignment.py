"""Put the face in a photo into a data set's frame.

PCA compares images pixel by pixel, so a new face can be rebuilt only if its eyes and mouth lie
where the set's do. `finder` says where the face is; `frame_of` says where it has to go.
"""

from dataclasses import astuple, dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks
from pca_core.arrays import Pixels, to_pixels
from pca_core.errors import InputError, NoFaceError
from pca_core.faces.finder import find_faces
from pca_core.images.dataset import Dataset
from pca_core.images.placement import Frame, Placement
from pca_core.images.tone import crop
from pca_core.runtime.cache import shared

SURVEYED = 15  # images of a set in which the face is looked for


@dataclass(frozen=True, eq=False)
class Aligned:
    image: Pixels  # in the data set's frame
    centre: tuple[float, float]  # (x, y) of the face in the photo


def align(photo: ArrayLike, dataset: Dataset) -> Aligned:
    """Find the largest face in a photo, and give it the position, size and tone of a set's faces.

    >>> from pca_core import load_dataset
    >>> photo = np.pad(load_dataset("orl").images[0], 60, mode="edge")
    >>> align(photo, load_dataset("orl")).image.shape
    (112, 92)
    """
    pixels = checks.as_photo(photo)
    frame = frame_of(dataset)
    faces = find_faces(pixels, most=1)
    if not faces:
        raise NoFaceError(
            "No face was found in the photo. Try one in which the person looks at the camera, "
            "in even light."
        )
    return Aligned(crop(pixels, faces[0], frame), (faces[0].x, faces[0].y))


def frame_of(dataset: Dataset) -> Frame:
    """Return where the faces of a set usually lie, and their usual brightness and contrast."""
    if frame := find_frame(dataset):
        return frame
    raise InputError("The images of this set do not look like faces. Choose a set of faces.")


def find_frame(dataset: Dataset) -> Frame | None:
    """Return the set's frame as `frame_of` does, or None if the set does not show faces."""
    return _survey(dataset) if dataset.traits.noun == "face" else None


@shared.remember
def _survey(dataset: Dataset) -> Frame | None:
    images = dataset.images[
        np.random.default_rng(0).permutation(dataset.originals)[: 20 * SURVEYED]
    ]
    if known := dataset.traits.frame:
        return replace(known, tint=known.toned_like(images).tint)
    # If the faces lie alike, their mean is a face too, and in better light than most of them.
    faces = find_faces(to_pixels(images.mean(axis=0)), most=1)
    if not faces:
        looked_at = images[:SURVEYED]
        faces = [face for image in looked_at for face in find_faces(image, most=1)]
        if 3 * len(faces) < len(looked_at):
            return None
    face = Placement(*np.median([astuple(face) for face in faces], axis=0).tolist())
    return Frame(images.shape[1:3], face).toned_like(images)
