"""Nudge a rough placement until the crop's misfit is as small as it will go.

The misfit is the squared length of what the eigenfaces of the bundled, aligned faces cannot
rebuild. It says how well a face is placed, whatever set is in use. Whether a picture is a face at
all is the distance from face space in `recognition.face_space`, learnt from the enrolled photos.

Crops are compared by their local contrast, so that a lamp to one side does not pull the frame
toward the light, and a blank patch, which any basis rebuilds well, earns nothing.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from pca_core.arrays import Array, Floats, Pixels
from pca_core.images.placement import Frame, Placement, warp
from pca_core.pca import fit

SMALL = Frame((38, 32), Placement(16, 19, 32))
SURROUNDINGS = Frame((96, 96), Placement(48, 48, 40))
OVAL = SMALL.oval()
EIGENFACES = 24
START_ANGLES = (0, -12, 12)
STEPS = 20
PROBE = 0.03  # face widths; the nudge with which slopes are measured
LARGEST_STEP = 0.06
LEAST_GAIN = 1e-4
# Noise in the slopes makes a step too short, so longer ones are tried as well.
LENGTHS = (1, 3, 8)
FINE = 0.7  # the standard deviation of a blur, in pixels, as are the next two
COARSE = 3
LOCAL = 4
FLOOR = 0.2  # of the mean contrast, so that a bare cheek is not raised to noise


def patterns(crops: Sequence[Floats]) -> Floats:
    """Return the local contrast of each crop's oval, as rows of unit length."""
    small = np.array(crops, np.float32)
    detail = _blurred(small, FINE) - _blurred(small, COARSE)
    energy = _blurred(detail * detail, LOCAL)
    floor = FLOOR * energy.mean(axis=(1, 2), keepdims=True) + 1e-3
    values = (detail / np.sqrt(energy + floor))[:, OVAL].astype(np.float64)
    return values / np.maximum(np.linalg.norm(values, axis=1, keepdims=True), 1e-9)


def _blurred(crops: Array, deviation: float) -> Array:
    """Blur a whole stack by two products, which is quicker than one crop after another."""
    h, w = SMALL.size
    return _blur_matrix(h, deviation) @ crops @ _blur_matrix(w, deviation).T


@cache
def _blur_matrix(pixels: int, deviation: float) -> Array:
    """Return the matrix that blurs a column of so many pixels."""
    import cv2

    return cv2.GaussianBlur(np.eye(pixels, dtype=np.float32), (1, 0), 0, sigmaY=deviation)


class Refiner:
    """Learns eigenfaces from photos whose faces are already placed, and their mirror images."""

    def __init__(self, photos: Pixels, faces: Sequence[Placement]) -> None:
        pictures = np.zeros((len(photos), *SMALL.size))
        crops = [warp(photo, face, SMALL) for photo, face in zip(photos, faces, strict=True)]
        pictures[:, OVAL] = patterns(crops)
        model = fit(np.concatenate([pictures, pictures[:, :, ::-1]])[:, None, OVAL])
        self.mean = model.mean[0]
        self.eigenfaces = model.eigenfaces[:EIGENFACES, 0]

    def refine(self, photo: Pixels, rough: Placement) -> tuple[Placement, float]:
        """Return the best placement nearby, and its misfit."""
        patch = warp(photo, rough, SURROUNDINGS).astype(np.float32)
        start = SURROUNDINGS.face
        tries = [
            self._descend(patch, Placement(start.x, start.y, start.width, angle))
            for angle in START_ANGLES
        ]
        best, misfit = min(tries, key=lambda result: result[1])
        return best.carried(start, rough), misfit

    def _descend(self, patch: Array, face: Placement) -> tuple[Placement, float]:
        """Take Gauss-Newton steps in shift, scale and tilt, for as long as they help."""
        (residual,) = self._residuals(patch, [face])
        for _ in range(STEPS):
            probes = [_nudged(face, by) for by in PROBE * np.vstack([np.eye(4), -np.eye(4)])]
            ahead, behind = np.split(self._residuals(patch, probes), 2)
            slopes = (ahead - behind) / (2 * PROBE)
            step = np.linalg.lstsq(slopes.T, -residual)[0]
            steps = [np.clip(length * step, -LARGEST_STEP, LARGEST_STEP) for length in LENGTHS]
            options = [_nudged(face, step) for step in steps]
            residuals = self._residuals(patch, options)
            best = int(np.argmin([r @ r for r in residuals]))
            if residuals[best] @ residuals[best] > residual @ residual - LEAST_GAIN:
                break
            face, residual = options[best], residuals[best]
        return face, float(residual @ residual)

    def _residuals(self, patch: Array, faces: Sequence[Placement]) -> Floats:
        """Return what the eigenfaces cannot rebuild of the crop at each placement, a row each."""
        centred = patterns([warp(patch, face, SMALL) for face in faces]) - self.mean
        return centred - centred @ self.eigenfaces.T @ self.eigenfaces


def _nudged(face: Placement, by: Floats) -> Placement:
    """Shift a face by (by[0], by[1]) face widths, grow it by by[2] and turn it by by[3] radians."""
    shift, change = complex(by[0], by[1]), complex(by[2], by[3])
    return Placement.of(face.centre + face.across * shift, face.across * np.exp(change))
