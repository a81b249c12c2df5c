"""Load the bundled ORL faces: 40 people, with ten photos of each."""

import numpy as np

from pca_core.faces import bundled
from pca_core.images.dataset import Dataset

SUBJECTS = 40
PHOTOS = 10
SIZE = bundled.SIZE
DIGEST = "9af88f3ac6c9119eff5db2695a87f3aa3f5fb3208ad65c1e0c2957aa51870207"


def load() -> Dataset:
    subjects = np.repeat(np.arange(1, SUBJECTS + 1), PHOTOS)
    return Dataset("orl", bundled.photos(), {"subject": subjects})
