"""Rebuild a colour face from grey eigenfaces, with red, green and blue taken one by one.

That takes 3 k weights. Each channel gets its brightness back, so the average colour is the photo's.
"""

from collections.abc import Sequence

import numpy as np

from pca_core.arrays import Floats, Pixels
from pca_core.images.placement import Frame, Placement
from pca_core.images.tone import Cut, cut, unaligned
from pca_core.pca import Model


def cut_channels(photo: Pixels, face: Placement | None, frame: Frame) -> list[Cut]:
    """Cut out red, green and blue for a grey set.

    Without a face, the whole photo is squeezed in.
    """
    planes = [np.ascontiguousarray(photo[..., channel]) for channel in range(3)]
    return [cut(plane, face, frame) if face else unaligned(plane, frame) for plane in planes]


def rebuilt_from(model: Model, channels: Sequence[Cut], k: int) -> Floats:
    """Return the reconstruction in the photo's tone: (h, w, 3), or one cut's own shape."""
    planes = [each.undone(model.reconstruct(model.project(each.matched, k))) for each in channels]
    return np.stack(planes, axis=-1) if len(planes) > 1 else planes[0]
