"""Give colours to pictures that have a sign. The browser gets the scale as a table."""

import numpy as np

from pca_core.arrays import Array, Pixels, to_pixels

STOPS = [(24, 79, 150), (103, 169, 207), (247, 247, 247), (239, 138, 98), (165, 15, 38)]

# Colour has no room for a scale of colours, so each channel moves about its middle instead.
ABOUT_GREY = "Mid-grey is zero. A lighter or more coloured area adds more of that colour."


def drawn(image: Array) -> Pixels:
    """Draw one image of values from -1 to 1."""
    return signed(image) if image.ndim == 2 else to_pixels(127.5 * (1 + image))


def signed(values: Array) -> Pixels:
    """Return colours, (..., 3), for values from -1 (blue) to 1 (red)."""
    places = np.linspace(-1, 1, len(STOPS))
    return to_pixels(np.stack([np.interp(values, places, c) for c in np.transpose(STOPS)], -1))


def eigenface_limit(eigenfaces: Array) -> float:
    """Return the end of the scale for a stack of eigenfaces: three times their root mean square."""
    # Rounded twice, so that the last bit cannot decide between 0.37 and 0.38.
    return float(f"{round(3 * np.sqrt(np.square(eigenfaces[:10]).mean()), 12):.2g}")
