"""The ORL faces put into one frame, followed by their mirror images."""

from functools import cache

import numpy as np

from pca_core.datasets import orl
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.placement import Frame, Placement, crop
from pca_core.runtime.paths import ASSETS

# One row for each ORL photo, written by scripts/align_orl.py.
PLACEMENTS = ASSETS / "orl" / "placements.csv"
# Eyes, nose and mouth: hair and background would use up eigenfaces.
# The tone is that of the median ORL face.
FRAME = Frame((76, 64), Placement(32, 37, 75), brightness=142, contrast=34)


@cache
def placements() -> tuple[Placement, ...]:
    rows = np.loadtxt(PLACEMENTS, delimiter=",", skiprows=1).tolist()
    return tuple(Placement(*row) for row in rows)


def load() -> Dataset:
    original = orl.load()
    pairs = zip(original.images, placements(), strict=True)
    crops = np.array([crop(photo, face, FRAME) for photo, face in pairs])
    images = np.concatenate([crops, crops[:, :, ::-1]])
    labels = {"subject": np.tile(original.labels["subject"], 2)}
    return Dataset("orl-aligned", images, labels, traits=Traits(frame=FRAME))
