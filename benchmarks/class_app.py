"""Run the app as for a class, but on loopback, and write the size of each fit into a file."""

import hashlib
import os
from pathlib import Path
from unittest.mock import patch

import numpy as np
from numpy.typing import ArrayLike

from pages.server import network
from pca_core import Model, command, pca

fit = pca.fit


def noted_fit(images: ArrayLike) -> Model:
    stack = np.ascontiguousarray(images)
    with Path(os.environ["FITS"]).open("a") as notes:
        print(stack.shape, hashlib.sha256(stack.data).hexdigest(), file=notes)
    return fit(images)


if __name__ == "__main__":
    with patch.object(pca, "fit", noted_fit), patch.object(network, "is_open", lambda: True):
        command.main()
