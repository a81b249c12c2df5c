"""Load the ORL photos with the place of each face. The finder learns from these alone."""

from functools import cache

import numpy as np
from PIL import Image

from pca_core.arrays import Pixels, read_only
from pca_core.images.placement import Placement
from pca_core.images.sheets import from_sheet
from pca_core.runtime.paths import ASSETS

SHEET = ASSETS / "orl" / "faces.png"
SIZE = (112, 92)
PLACEMENTS = ASSETS / "orl" / "placements.csv"  # written by scripts/align_orl.py


@cache
def photos() -> Pixels:
    with Image.open(SHEET) as sheet:
        return read_only(from_sheet(np.asarray(sheet), SIZE))


@cache
def placements() -> tuple[Placement, ...]:
    rows = np.loadtxt(PLACEMENTS, delimiter=",", skiprows=1).tolist()
    return tuple(Placement(*row) for row in rows)
