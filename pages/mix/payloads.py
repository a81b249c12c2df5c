"""Pack the weights of a set's faces, or of a sample of them, for `js/set-weights.js`."""

import numpy as np

from pages.browser.encoding import text_of
from pages.server.files_of_sets import set_file
from pca_core import Dataset
from pca_core.runtime.fits import all_weights

MOST_FACES = 3000
MOST_VALUES = 300_000
LEVELS = 32_000


@set_file("weights.json")
def set_weights(dataset: Dataset, _: int) -> object:
    weights = all_weights(dataset)
    faces = dataset.originals[:: -(-len(dataset.originals) // MOST_FACES)]
    chosen = weights[faces, : MOST_VALUES // len(faces)]
    step = float(np.abs(chosen).max()) / LEVELS
    codes = text_of(np.rint(chosen / step).astype("<i2"))
    return {"faces": faces.tolist(), "depth": chosen.shape[1], "step": step, "codes": codes}
