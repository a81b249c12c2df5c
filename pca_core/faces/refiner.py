"""Nudge a rough placement until the crop's misfit is as small as it will go.

The misfit is the squared length of what the eigenfaces of the bundled, aligned faces cannot
rebuild. It says how well a face is placed, whatever set is in use. Whether a picture is a face at
all is the distance from face space in `recognition.face_space`, learnt from the enrolled photos.

Crops are compared by their local contrast, so that a lamp to one side does not pull the frame
toward the light, and a blank patch, which any basis rebuilds well, earns nothing.
"""

from collections.abc import Sequence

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


def pattern(photo: Array, face: Placement) -> Floats:
    """Return the local contrast of the pixels in the oval, as a vector of unit length."""
    import cv2

    small = warp(photo, face, SMALL).astype(np.float32)
    detail = cv2.GaussianBlur(small, (0, 0), FINE) - cv2.GaussianBlur(small, (0, 0), COARSE)
    energy = cv2.GaussianBlur(detail * detail, (0, 0), LOCAL)
    values = (detail / np.sqrt(energy + FLOOR * energy.mean() + 1e-3))[OVAL].astype(np.float64)
    return values / max(float(np.linalg.norm(values)), 1e-9)


class Refiner:
    """Learns eigenfaces from photos whose faces are already placed, and their mirror images."""

    def __init__(self, photos: Pixels, faces: Sequence[Placement]) -> None:
        patterns = np.zeros((len(photos), *SMALL.size))
        patterns[:, OVAL] = [pattern(*pair) for pair in zip(photos, faces, strict=True)]
        model = fit(np.concatenate([patterns, patterns[:, :, ::-1]])[:, None, OVAL])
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
        residual = self._residual(patch, face)
        for _ in range(STEPS):
            ahead, behind = (
                np.array([self._residual(patch, _nudged(face, by)) for by in probe * np.eye(4)])
                for probe in (PROBE, -PROBE)
            )
            slopes = (ahead - behind) / (2 * PROBE)
            step = np.linalg.lstsq(slopes.T, -residual)[0]
            steps = [np.clip(length * step, -LARGEST_STEP, LARGEST_STEP) for length in LENGTHS]
            options = [_nudged(face, step) for step in steps]
            residuals = [self._residual(patch, option) for option in options]
            best = int(np.argmin([r @ r for r in residuals]))
            if residuals[best] @ residuals[best] > residual @ residual - LEAST_GAIN:
                break
            face, residual = options[best], residuals[best]
        return face, float(residual @ residual)

    def _residual(self, patch: Array, face: Placement) -> Floats:
        centred = pattern(patch, face) - self.mean
        return centred - (self.eigenfaces @ centred) @ self.eigenfaces


def _nudged(face: Placement, by: Floats) -> Placement:
    """Shift a face by (by[0], by[1]) face widths, grow it by by[2] and turn it by by[3] radians."""
    shift, change = complex(by[0], by[1]), complex(by[2], by[3])
    return Placement.of(face.centre + face.across * shift, face.across * np.exp(change))
