"""Make a data set from a proposal and its corrections, by the steps of a recipe."""

import secrets
from dataclasses import replace

import numpy as np

from pca_core import checks
from pca_core.arrays import Pixels, to_pixels
from pca_core.datasets import aligned
from pca_core.errors import InputError
from pca_core.images.channels import as_kind
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.photos import fitted_to
from pca_core.images.placement import Frame, Placement, warp
from pca_core.images.tone import crop, gain_and_offset
from pca_core.importing.apply.corrections import Corrections, labels_of
from pca_core.importing.apply.recipe import Recipe, check_memory, whole_size
from pca_core.importing.propose.are_faces import Showing, showing
from pca_core.importing.propose.proposal import Proposal
from pca_core.importing.read.album import Album
from pca_core.importing.read.skipped import Skipped
from pca_core.runtime.progress import Progress

BRIGHTNESS = 128
CONTRAST = 48
SURVEYED = 300  # images that give the usual tone
NO_FACE = "No face was found in it."


def prepare_one(album: Album, index: int, recipe: Recipe) -> Pixels | None:
    """Return one photo as it enters the set, or None if it is to be aligned and has no face."""
    image = as_kind(album.photo(index), album.is_colour)
    if recipe.align:
        face = album.face(index)
        return None if face is None else _cut(image, face, recipe)
    if image.shape[:2] != recipe.size:
        image = fitted_to(image, recipe.size)
    if recipe.equalise:
        gain, offset = gain_and_offset(image.mean(), image.std(), BRIGHTNESS, CONTRAST)
        return to_pixels(gain * image + offset)
    return image


def prepare(
    proposal: Proposal,
    corrections: Corrections,
    recipe: Recipe,
    name: str,
    progress: Progress = lambda *_: None,
) -> tuple[Dataset, Skipped]:
    """Return the set, and the photos that were left out because they have no face."""
    album = proposal.album
    images = np.empty((len(album), *recipe.shape(album)), np.uint8)
    used: list[int] = []
    skipped = []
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
    labels = {label: values[used] for label, values in labels_of(proposal, corrections).items()}
    return Dataset(name, images, labels, traits=traits), skipped


def prepare_private(
    proposal: Proposal, corrections: Corrections, recipe: Recipe, progress: Progress
) -> tuple[Dataset, Skipped]:
    """Return a visitor's set as `prepare` does, checked to be fit for fitting, and theirs alone."""
    album = proposal.album
    check_memory(album, recipe)
    dataset, skipped = prepare(proposal, corrections, recipe, "own", progress)
    checks.as_training_images(dataset.images)
    if not (noun := album.stored.noun if album.stored else ""):
        noun = "image" if not recipe.align and showing(album) is Showing.NO_FACES else "face"
    traits = replace(dataset.traits, noun=noun, secret=secrets.token_hex(16))
    return replace(dataset, traits=traits), skipped


def _frame(size: tuple[int, int]) -> Frame:
    """Return the frame of `orl-aligned`, at another size."""
    scale = size[0] / aligned.FRAME.size[0]
    face = aligned.FRAME.face
    scaled = Placement(scale * face.x, scale * face.y, scale * face.width)
    return replace(aligned.FRAME, size=size, face=scaled)


def _cut(photo: Pixels, face: Placement, recipe: Recipe) -> Pixels:
    own = warp(photo, face, frame := _frame(recipe.size))
    if not recipe.equalise:
        return to_pixels(own)
    return crop(photo, face, replace(frame, tint=frame.toned_like(own[None]).tint))
