"""Check what callers pass in, so that the mathematics can be read without the checks."""

import math
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from pca_core.arrays import Array, Pixels, to_pixels
from pca_core.errors import InputError

# Squares of values outside this range, summed over an image, leave the range of a float.
SMALLEST = 1e-100
LARGEST = 1e100
OTHER_SCALE = 32  # times as bright or as dark: no lamp does that, but dividing by 255 does


def as_numbers(values: ArrayLike, what: str) -> Array:
    """Return `values` as an array of finite real numbers, without a copy where possible."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"The {what} differ in size. Give them all the same size.") from error
    if array.dtype.kind not in "buif":
        raise InputError(f"The {what} hold {array.dtype} values. Pass real numbers.")
    if array.dtype.kind == "f" and array.size:
        largest = float(np.maximum(array.max(), -array.min()))  # NaN if any value is NaN
        if not np.isfinite(largest):
            where = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
            value = "NaN" if np.isnan(array[where]) else array[where]
            raise InputError(
                f"The {what} hold {value} at index {where}. "
                "Replace it with a finite number, or leave that image out."
            )
        if largest > LARGEST:
            raise InputError(
                f"The {what} hold a value of size {largest:.3g}, too large to square. "
                f"Scale them to below {LARGEST:g}."
            )
    return array


def as_training_images(images: ArrayLike, shape: ArrayLike | None = None) -> Array:
    """Return a stack, grey or colour, of at least two images that are not all the same."""
    stack = as_numbers(images, "images")
    if shape is not None:
        stack = _with_shape(stack, as_size(shape, "shape"))
    if stack.ndim == 2:
        raise InputError(
            f"An array of shape {stack.shape} is a matrix. If each row is an image, give its size "
            f"as fit(images, shape=(h, w)), or shape=(1, {stack.shape[1]}) for a table of points. "
            "If it is 1 image, PCA needs at least 2."
        )
    if not _is_image(stack.shape[1:]):
        raise InputError(
            f"The images have shape {stack.shape}. "
            "Pass a stack of grey images, (n, h, w), or of RGB images, (n, h, w, 3)."
        )
    if len(stack) < 2:
        count = "is 1 image" if len(stack) else "are 0 images"
        raise InputError(f"There {count}, and PCA needs at least 2. Add more images.")
    first = stack[0].astype(np.float64)
    if not any(np.abs(image - first).max() > SMALLEST for image in stack[1:]):
        raise InputError(
            f"All {len(stack)} images are identical, so there is no variance to describe. "
            "Add an image that differs."
        )
    return stack


def _with_shape(images: Array, size: tuple[int, int]) -> Array:
    """Return the rows of a matrix as images of this size, in colour if they are thrice as long."""
    pixels = size[0] * size[1]
    if images.ndim == 2 and images.shape[1] in (pixels, 3 * pixels):
        channels = () if images.shape[1] == pixels else (3,)
        return images.reshape(len(images), *size, *channels)
    if images.shape[1:3] == size:
        return images
    is_turned = images.ndim == 2 and len(images) == pixels
    remedy = (
        "Each column is an image, so pass images.T."
        if is_turned
        else "Put each image in its own row."
    )
    raise InputError(
        f"shape is {size}, which has {pixels:,} pixels, but the images have shape {images.shape}. "
        + remedy
    )


def as_images_or_rows(images: ArrayLike, size: tuple[int, ...]) -> Array:
    """Return images as `as_images` does, also from flat rows such as `fit` takes with `shape`."""
    array = as_numbers(images, "images")
    if array.ndim in (1, 2) and array.shape != size and array.shape[-1] == math.prod(size):
        return array.reshape(*array.shape[:-1], *size)
    return as_images(array, size)


def as_images(images: ArrayLike, size: tuple[int, ...]) -> Array:
    """Return one image or a stack of images, each of the given shape."""
    array = as_numbers(images, "images")
    if size not in (array.shape, array.shape[1:]):
        kind = "colour pixels" if size[2:] else "pixels"
        sides = ", ".join(map(str, size))
        raise InputError(
            f"The images have shape {array.shape}, but the model is for {size[0]} x {size[1]} "
            f"{kind}. Pass one image ({sides}) or a stack (n, {sides})."
        )
    return array


def as_photo(photo: ArrayLike) -> Pixels:
    """Return one image, grey or colour, as whole levels."""
    array = as_numbers(photo, "pixels")
    if not _is_image(array.shape):
        raise InputError(
            f"The photo has shape {array.shape}. "
            "Pass one image, (h, w) or (h, w, 3), as load_photo gives."
        )
    same_range(array)
    return np.ascontiguousarray(array) if array.dtype == np.uint8 else to_pixels(array)


def same_range(images: Array, enrolled: Array | None = None) -> None:
    """Refuse values on another scale than the enrolled photos', or than grey levels."""
    expected = np.array([0, 255], np.uint8) if enrolled is None else enrolled
    if images.dtype == expected.dtype == np.uint8:
        return
    (low, high), (least, most) = ((float(a.min()), float(a.max())) for a in (images, expected))
    ratio = max(-low, high) / max(-least, most)
    if low < high and not 1 / OTHER_SCALE < ratio < OTHER_SCALE / 4:
        other = "grey levels" if enrolled is None else "those of the enrolled photos"
        raise InputError(
            f"The values run from {low:.3g} to {high:g}, but {other} run from {least:.3g} to "
            f"{most:g}. Scale them to that range."
        )


def as_weights(weights: ArrayLike, rank: int) -> Array:
    """Return one row of at most `rank` weights, or a stack of such rows."""
    array = as_numbers(weights, "weights")
    if array.ndim not in (1, 2):
        raise InputError(
            f"The weights have shape {array.shape}. Pass (k,) for one face or (n, k) for several."
        )
    if array.shape[-1] > rank:
        raise InputError(
            f"There are {array.shape[-1]} weights for a face, but only {rank} eigenfaces. "
            f"Pass at most {rank}."
        )
    return array


def as_groups(labels: ArrayLike, count: int) -> Array:
    """Number the different labels from 0, and return each image's number."""
    values = np.asarray(labels)
    if values.shape != (count,):
        raise InputError(
            f"There are {count} images, but the labels have shape {values.shape}. "
            "Give one name or number for each image."
        )
    # Names and missing values, as pandas mixes them, cannot be sorted as they are.
    sortable = values.astype(str) if values.dtype == object else values
    return np.unique(sortable, return_inverse=True)[1]


def as_k(k: object, kept: Array) -> int:
    """Return a number of eigenfaces, from a count or from a share of the variance to keep.

    `kept` is the share that each k keeps, from 0 to the rank.
    """
    rank = len(kept) - 1
    if isinstance(k, float | np.floating) and 0 < k < 1:
        if k > kept[-1]:
            raise InputError(f"k is {k}, but all {rank} eigenfaces keep only {kept[-1]:.4f}.")
        return int(np.searchsorted(kept, k))
    if isinstance(k, bool) or not isinstance(k, Integral) or not 0 <= int(k) <= rank:
        raise InputError(
            f"k is {k!r}. Choose a whole number from 0 to {rank}, the rank, or a share of the "
            "variance between 0 and 1."
        )
    return int(k)


def as_size(size: ArrayLike, name: str) -> tuple[int, int]:
    sides = as_numbers(size, f"sides of the {name}")
    if sides.shape != (2,) or sides.dtype.kind not in "iu" or sides.min() < 1:
        raise InputError(f"{name} is {size!r}. Give the height and the width, as in (112, 92).")
    return int(sides[0]), int(sides[1])


def _is_image(shape: tuple[int, ...]) -> bool:
    return len(shape) >= 2 and shape[2:] in ((), (3,)) and 0 not in shape
