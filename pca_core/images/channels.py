"""Handle grey and colour alike. A grey image is (h, w), and a colour one (h, w, 3)."""

import numpy as np

from pca_core.arrays import Array, batches, to_pixels

LUMA = np.array([0.299, 0.587, 0.114])  # as JPEG and Pillow turn colour to grey


def in_grey(image: Array) -> Array:
    if image.ndim == 2:
        return image
    if image.dtype != np.uint8:
        return image @ LUMA
    return np.concatenate([to_pixels(lines @ LUMA) for lines in batches(image)])


def in_colour(image: Array) -> Array:
    return np.repeat(image[..., None], 3, axis=2) if image.ndim == 2 else image


def as_kind(image: Array, colour: bool) -> Array:
    return in_colour(image) if colour else in_grey(image)


def stack_as_kind(images: Array, colour: bool) -> Array:
    """Convert a stack to colour or to grey, by treating it as one tall image."""
    n, h, w = images.shape[:3]
    tall = as_kind(images.reshape(n * h, *images.shape[2:]), colour)
    return tall.reshape(n, h, w, *tall.shape[2:])


def for_each_channel(values: Array, stack: Array) -> Array:
    """Reshape pixel values, (..., h, w), so that they can multiply the images of a stack."""
    return values[..., None] if stack.ndim == 4 else values
