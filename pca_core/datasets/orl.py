"""The bundled ORL faces: 40 people, ten photos of each."""

import numpy as np
from PIL import Image

from pca_core.images.dataset import Dataset
from pca_core.images.sheets import from_sheet
from pca_core.runtime.paths import ASSETS

SHEET = ASSETS / "orl" / "faces.png"
SUBJECTS, PHOTOS, SIZE = 40, 10, (112, 92)
DIGEST = "9af88f3ac6c9119eff5db2695a87f3aa3f5fb3208ad65c1e0c2957aa51870207"


def load() -> Dataset:
    with Image.open(SHEET) as sheet:
        images = from_sheet(np.asarray(sheet), SIZE)
    return Dataset("orl", images, {"subject": np.repeat(np.arange(1, SUBJECTS + 1), PHOTOS)})
