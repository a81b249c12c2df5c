"""The one colour scale for pictures with a sign. The browser gets it as a table."""

import numpy as np

from pca_core.arrays import Array, Pixels, to_pixels

STOPS = [(24, 79, 150), (103, 169, 207), (247, 247, 247), (239, 138, 98), (165, 15, 38)]


def signed(values: Array) -> Pixels:
    """Colours (..., 3) for values from -1, blue, to 1, red."""
    places = np.linspace(-1, 1, len(STOPS))
    return to_pixels(np.stack([np.interp(values, places, c) for c in np.transpose(STOPS)], -1))


def eigenface_limit(eigenfaces: Array) -> float:
    """The end of the scale for a stack of eigenfaces: three times their root mean square."""
    # Rounded twice, so that the last bit cannot decide between 0.37 and 0.38.
    return float(f"{round(3 * np.sqrt(np.square(eigenfaces[:10]).mean()), 12):.2g}")
