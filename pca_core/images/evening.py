"""Even out the brightness and contrast of pictures, place by place.

What is left of a face is the pattern of eyes, nose and mouth, at the same strength in any light.
It is for comparing pictures, and is never shown.
"""

import numpy as np

from pca_core.arrays import Array, Floats, batches
from pca_core.images.channels import stack_as_kind
from pca_core.images.resize import shrink, size_within

PIXELS = 28 * 24
NEIGHBOURHOOD = 1 / 14  # of the height: the standard deviation of the local average
CONTRAST_FLOOR = 0.3  # of the whole picture's, so that a bare cheek is not raised to noise


def evened(images: Array) -> Floats:
    """Return small grey pictures of unit length, without slow changes of light.

    Blank ones give 0.
    """
    from scipy.ndimage import gaussian_filter

    size = size_within(images.shape[1:], PIXELS)
    small = stack_as_kind(
        np.concatenate([shrink(batch, size) for batch in batches(images)]), colour=False
    )
    reach = max(1, NEIGHBOURHOOD * size[0])
    detail = small - gaussian_filter(small, reach, axes=(1, 2))
    energy = np.square(detail).mean(axis=(1, 2), keepdims=True)
    blank = energy <= 1e-20 * np.square(small).mean(axis=(1, 2), keepdims=True)
    local = gaussian_filter(np.square(detail), reach, axes=(1, 2)) + CONTRAST_FLOOR * energy
    pattern = np.where(blank, 0, detail) / np.sqrt(local + blank)
    pattern -= pattern.mean(axis=(1, 2), keepdims=True)
    return pattern / (np.linalg.norm(pattern, axis=(1, 2), keepdims=True) + blank)
