"""Build `orl-aligned`: the ORL faces in one frame, followed by their mirror images."""

import numpy as np

from pca_core.datasets import orl
from pca_core.faces.bundled import placements
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.placement import Frame, Placement
from pca_core.images.tone import crop

# Eyes, nose and mouth: hair and background would use up eigenfaces.
# The tone is that of the median ORL face.
FRAME = Frame((76, 64), Placement(32, 37, 75), brightness=142, contrast=34)


def load() -> Dataset:
    original = orl.load()
    pairs = zip(original.images, placements(), strict=True)
    crops = np.array([crop(photo, face, FRAME) for photo, face in pairs])
    images = np.concatenate([crops, crops[:, :, ::-1]])
    labels = {"subject": np.tile(original.labels["subject"], 2)}
    return Dataset("orl-aligned", images, labels, traits=Traits(frame=FRAME))
