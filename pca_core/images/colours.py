"""The one colour scale for pictures with a sign. `live/paint.js` has the same stops."""

import numpy as np

from pca_core.arrays import Array, Pixels, to_pixels

STOPS = [(24, 79, 150), (103, 169, 207), (247, 247, 247), (239, 138, 98), (165, 15, 38)]


def signed(values: Array) -> Pixels:
    """Colours (h, w, 3) for values from -1, blue, to 1, red."""
    places = np.linspace(-1, 1, len(STOPS))
    return to_pixels(np.dstack([np.interp(values, places, c) for c in np.transpose(STOPS)]))
