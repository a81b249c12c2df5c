"""From an album to a data set: one size for all, and the steps that the user has chosen."""

import math
import secrets
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from pca_core import checks
from pca_core.arrays import Pixels, to_pixels
from pca_core.datasets import aligned
from pca_core.errors import InputError
from pca_core.faces.finder import find_faces
from pca_core.images.channels import as_kind
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.photos import fitted_to
from pca_core.images.placement import Frame, Placement, warp
from pca_core.images.resize import size_within
from pca_core.images.tone import crop
from pca_core.importing import limits
from pca_core.importing.album import CROP_PIXELS, Album, Skipped
from pca_core.importing.face_check import LOOKED_AT, shows_faces
from pca_core.runtime.fits import fit_bytes
from pca_core.runtime.progress import Progress

USUAL_PIXELS = 128 * 128
LONGER_SIDES = (16, 24, 32, 48, 64, 96, 128, 192, 256)
ALIGNED_SCALES = (0.5, 0.75, 1, 1.5, 2)
CROP_SHARE = 0.6  # a face this wide, as a share of the photo, has been cropped already
BRIGHTNESS = 128
CONTRAST = 48
MOST_CUT = 0.3  # of a photo's height or width, that may be lost without a word
SURVEYED = 300  # images that give the usual tone
NO_FACE = "No face was found in it."


@dataclass(frozen=True)
class Recipe:
    size: tuple[int, int]
    align: bool = False
    mirror: bool = False
    equalise: bool = False
    standardise: bool = False

    def count(self, album: Album) -> int:
        return len(album) * (2 if self.mirror else 1)

    def shape(self, album: Album) -> tuple[int, ...]:
        return _shape(album, self.size)


def whole_size(album: Album) -> tuple[int, int]:
    """The commonest size, shrunk if the photos are too large to be crops."""
    (h, w), _ = Counter(copy.shape[:2] for copy in album.copies).most_common(1)[0]
    return (h, w) if h * w <= CROP_PIXELS or album.is_stack else size_within((h, w), USUAL_PIXELS)


def sizes(album: Album, align: bool) -> list[tuple[int, int]]:
    """What to offer, from small to large."""
    if align:
        h, w = aligned.FRAME.size
        return [(round(scale * h), round(scale * w)) for scale in ALIGNED_SCALES]
    h, w = whole_size(album)
    scales = [side / max(h, w) for side in LONGER_SIDES if side < max(h, w)]
    return sorted({(max(1, round(s * h)), max(1, round(s * w))) for s in (*scales, 1)})


def usual_recipe(album: Album) -> Recipe:
    align = needs_aligning(album)
    standardise = bool(album.stored and album.stored.standardised)
    return Recipe(usual_size(album, align), align, standardise=standardise)


def usual_size(album: Album, align: bool) -> tuple[int, int]:
    if album.stored and not align:
        return whole_size(album)
    most = math.prod(aligned.FRAME.size) if align else USUAL_PIXELS
    usual = [size for size in sizes(album, align) if math.prod(size) <= most]
    fitting = [s for s in usual if fit_bytes(len(album), _shape(album, s)) <= limits.MAX_FIT_BYTES]
    return (fitting or usual)[-1]


def needs_aligning(album: Album) -> bool:
    """True for photos of faces that are not crops already."""
    if album.stored or len(album) > limits.MAX_PHOTOS or not shows_faces(album):
        return False
    found = [(album.face(i), album.copies[i].shape[:2]) for i in album.spread(LOOKED_AT)]
    shares = [face.width / shape[1] for face, shape in found if face]
    return bool(np.median(shares) < CROP_SHARE or any(h * w > CROP_PIXELS for _, (h, w) in found))


def check_memory(album: Album, recipe: Recipe) -> None:
    offered = [_shape(album, size) for size in sizes(album, recipe.align)]
    limits.check_fit(recipe.count(album), recipe.shape(album), recipe.standardise, offered)


def remark_on_cuts(album: Album, recipe: Recipe) -> str:
    """If photos of other proportions lose much more than a margin."""
    if recipe.align or album.is_stack:
        return ""
    h, w = recipe.size
    ratios = np.array([copy.shape[0] / copy.shape[1] for copy in album.copies]) / (h / w)
    lost = 1 - np.minimum(ratios, 1 / ratios)
    if not len(cut := np.flatnonzero(lost > MOST_CUT)):
        return ""
    return (
        f"To fit {h} × {w}, {len(cut):,} of the photos, such as {album.name(cut[0])}, lose up to "
        f"{lost.max():.0%} of their height or width. That can cut off a head."
    )


def prepare_one(album: Album, index: int, recipe: Recipe) -> Pixels | None:
    """One photo as it enters the set, or None if it is to be aligned and has no face."""
    image = as_kind(album.photo(index), album.is_colour)
    if recipe.align:
        face = album.face(index)
        return None if face is None else _cut(image, face, recipe)
    if image.shape[:2] != recipe.size:
        image = fitted_to(image, recipe.size)
    if recipe.equalise:
        return to_pixels(BRIGHTNESS + (image - image.mean()) * CONTRAST / max(image.std(), 2))
    return image


def prepare(
    album: Album, recipe: Recipe, name: str, progress: Progress = lambda *_: None
) -> tuple[Dataset, Skipped]:
    """The set, and every file that was left out of it."""
    images = np.empty((len(album), *recipe.shape(album)), np.uint8)
    used: list[int] = []
    skipped = list(album.skipped)
    for index in range(len(album)):
        progress(index, len(album))
        if (image := prepare_one(album, index, recipe)) is None:
            skipped.append((album.name(index), NO_FACE))
        else:
            images[len(used)] = image
            used.append(index)
    if len(used) < 2:
        raise InputError(
            f"A face was found in {len(used)} of the {len(album):,} photos, and PCA needs at "
            "least 2. Use them without aligning."
        )

    images = images[: len(used)]
    files = [album.files[index] for index in used] if album.files else []
    origins = album.stored.origins if album.stored and len(used) == len(album) else ()
    origins += tuple(range(len(origins), len(used))) if origins else ()  # of latecomers
    if recipe.mirror:
        images = np.concatenate([images, images[:, :, ::-1]])
        used = used * 2
        origins = origins * 2
        files += [f"{file} (mirrored)" for file in files]
    frame = _frame(recipe.size) if recipe.align else None
    if frame and not recipe.equalise:
        frame = frame.toned_like(images[:: 1 + len(images) // SURVEYED])
    if album.stored and recipe.size == whole_size(album) and not (recipe.align or recipe.equalise):
        frame = album.stored.frame
    traits = Traits(
        noun=(album.stored and album.stored.noun) or "face",
        frame=frame,
        standardised=recipe.standardise,
        prepared=True,
        files=tuple(files),
        origins=origins,
    )
    labels = {label: values[used] for label, values in album.labels.items()}
    return Dataset(name, images, labels, traits=traits), skipped


def prepare_private(album: Album, recipe: Recipe, progress: Progress) -> tuple[Dataset, Skipped]:
    """As `prepare`, for a visitor: checked to be fit for fitting, and theirs alone."""
    check_memory(album, recipe)
    dataset, skipped = prepare(album, recipe, "own", progress)
    checks.as_training_images(dataset.images)
    if not (noun := album.stored.noun if album.stored else ""):
        mean = to_pixels(dataset.images.mean(axis=0))
        noun = "face" if recipe.align or shows_faces(album) or find_faces(mean, 1) else "image"
    traits = replace(dataset.traits, noun=noun, secret=secrets.token_hex(16))
    return replace(dataset, traits=traits), skipped


def _frame(size: tuple[int, int]) -> Frame:
    """The frame of `orl-aligned`, at another size."""
    scale = size[0] / aligned.FRAME.size[0]
    face = aligned.FRAME.face
    scaled = Placement(scale * face.x, scale * face.y, scale * face.width)
    return replace(aligned.FRAME, size=size, face=scaled)


def _cut(photo: Pixels, face: Placement, recipe: Recipe) -> Pixels:
    own = warp(photo, face, frame := _frame(recipe.size))
    if not recipe.equalise:
        return to_pixels(own)
    return crop(photo, face, replace(frame, tint=frame.toned_like(own[None]).tint))


def _shape(album: Album, size: tuple[int, int]) -> tuple[int, ...]:
    return (*size, 3) if album.is_colour else size
