"""Images in .npy files, alone or packed as .npz. Nothing is ever unpickled."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib import format as npy

from pca_core import checks
from pca_core.arrays import Array, Pixels, batches, to_pixels
from pca_core.errors import InputError
from pca_core.images.archives import UNREADABLE, Member, damaged, printable
from pca_core.images.dataset import Traits
from pca_core.images.photos import white_of
from pca_core.importing import limits
from pca_core.importing.album import Album

SUBJECT_NAMES = ("labels", "label", "y", "y_train", "target", "targets", "subjects", "names")
LUMA = np.array([0.299, 0.587, 0.114])  # as Pillow turns colour to grey
PICKLED = "It holds Python objects, which are unsafe to load. Save numbers or plain strings."


@dataclass(frozen=True)
class _Stored:
    member: Member
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    @property
    def name(self) -> str:
        return self.member.name.stem

    def load(self) -> Array:
        try:
            with self.member.open() as stream:
                return npy.read_array(stream, allow_pickle=False)
        except (*UNREADABLE, ValueError) as error:
            raise damaged(self.member.name.name) from error


def read_stack(members: list[Member]) -> Album:
    """The array called "images", or else the largest; arrays of its length are labels."""
    arrays = [_header(member) for member in members]
    if {"mean", "eigenfaces", "variances"} <= {array.name for array in arrays}:
        raise InputError("This is an exported model, which has no images. Use the images’ export.")
    stack = max(arrays, key=lambda array: (array.name == "images", array.member.size))
    _check_stack(stack)

    exported = any(array.name == "format_version" for array in arrays)
    labels: dict[str, Array] = {}
    skipped = []
    for array in arrays:
        if array is stack or array.shape == ():
            continue
        try:
            name = "subject" if array.name.lower() in SUBJECT_NAMES and not exported else array.name
            labels[array.name if name in labels else name] = _label(array, stack.shape[0], exported)
        except InputError as error:
            skipped.append((array.member.name.name, str(error)))
    listed = f"Labels: {', '.join(labels)}." if labels else "It has no labels."
    understood = f"The images are the array “{stack.name}”. {listed}"
    if not exported:
        return Album(_grey_levels(stack.load()), (), labels, understood, skipped)
    traits = _stored_traits({array.name: array for array in arrays}, stack.shape)
    understood = f"This is an exported set, and it opens as it was saved. {listed}"
    return Album(_grey_levels(stack.load()), traits.files, labels, understood, skipped, traits)


def _stored_traits(arrays: dict[str, _Stored], shape: tuple[int, ...]) -> Traits:
    if (version := arrays["format_version"].load().tolist()) != 1:
        raise InputError(
            f"The file has format version {version!s:.20}. Open it with a later Eigenfaces."
        )
    if Traits.STORED_AS not in arrays:
        return Traits("digit" if "digit" in arrays else "", prepared=True)
    try:
        return Traits.from_json(str(arrays[Traits.STORED_AS].load()), shape)
    except (ValueError, TypeError, KeyError) as error:
        raise damaged(f"{Traits.STORED_AS}.npy") from error


def _header(member: Member) -> _Stored:
    try:
        with member.open() as stream:
            first = npy.read_magic(stream) == (1, 0)
            read = npy.read_array_header_1_0 if first else npy.read_array_header_2_0
            shape, _, dtype = read(stream)
    except (*UNREADABLE, ValueError) as error:
        raise damaged(member.name.name) from error
    if not dtype.hasobject and math.prod(shape) * dtype.itemsize > member.size:
        raise damaged(member.name.name)
    return _Stored(member, shape, dtype)


def _check_stack(stack: _Stored) -> None:
    name, shape = stack.member.name.name, stack.shape
    if stack.dtype.hasobject:
        raise InputError(f"{name}: {PICKLED}")
    if 0 in shape or not (len(shape) == 3 or (len(shape) == 4 and shape[3] in (1, 3, 4))):
        raise InputError(
            f"{name} has shape {shape}. Save a stack (n, h, w), or (n, h, w, 3) in colour; "
            "rows of pixels need .reshape(n, h, w) first."
        )
    if shape[0] > limits.MAX_ROWS:
        raise InputError(
            f"{name} has {shape[0]:,} rows, and the limit is {limits.MAX_ROWS:,}. Save fewer."
        )


def _label(array: _Stored, count: int, exported: bool) -> Array:
    if array.dtype.hasobject:
        raise InputError(PICKLED)
    if array.shape not in ((count,), (count, 1)) or array.dtype.kind not in "biufSU":
        raise InputError(f"It is not one label for each of the {count:,} images.")
    values = array.load().ravel()
    if not exported and len(np.unique(values)) > limits.MAX_PHOTOS:
        raise InputError(f"It has more than {limits.MAX_PHOTOS:,} different values.")
    if values.dtype.kind == "f" and not np.isfinite(values).all():
        raise InputError("It holds NaN or infinity.")
    if values.dtype.kind == "U":
        return np.array([printable(text) for text in values.tolist()])
    return np.strings.decode(values, errors="replace") if values.dtype.kind == "S" else values


def _grey_levels(array: Array) -> Pixels:
    values = checks.as_numbers(array, "images")
    low, high = float(values.min()), float(values.max())
    if values.dtype == np.uint16 and high > 255:
        gain = 255 / white_of(high, False)
    elif low < -0.5 or high > 255.5:
        raise InputError(
            f"The images hold values from {low:g} to {high:g}. Scale them to 0–255, or to 0–1."
        )
    else:
        gain = 255 if high <= 1.001 and values.dtype.kind in "bf" else 1
    if values.ndim == 3 and values.dtype == np.uint8:
        return values
    return np.concatenate([to_pixels(gain * _grey(batch)) for batch in batches(values)])


def _grey(images: Array) -> Array:
    floats = images.astype(np.float64)
    if floats.ndim == 3:
        return floats
    return floats[..., 0] if floats.shape[3] == 1 else floats[..., :3] @ LUMA
