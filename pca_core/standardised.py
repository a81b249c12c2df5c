"""Run PCA on pixels of unit variance, with pictures and errors still in grey levels.

The fit sees (face - mean) / scale. Multiplying its axes by `scale` turns them back into grey
levels, so that face = mean + weights x eigenfaces holds as ever. The price is that these
eigenfaces are not at right angles.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, pca
from pca_core.arrays import Array, Floats, read_only


@dataclass(frozen=True, eq=False, repr=False)
class Standardised(pca.Model):
    scale: Floats  # each pixel's standard deviation, or 1 where it never changes
    overlaps: Floats  # (rank, rank), dot products: each pair twice above the diagonal, none below
    shares: Floats  # (rank + 1,), of the standardised variance

    @property
    def kept(self) -> Floats:
        return self.shares

    def _arrays(self, k: int) -> dict[str, Floats]:
        return super()._arrays(k) | {
            "scale": self.scale,
            "eigenfaces": self.eigenfaces[:k] / self.scale,
        }

    def project(self, images: ArrayLike, k: float | None = None) -> Floats:
        centred = checks.as_images_or_rows(images, self.mean.shape) - self.mean
        # Once to standardise the image, and once to take the scale out of the eigenfaces.
        return super().project(self.mean + centred / self.scale**2, k)

    def error_curve(self, images: Array) -> Floats:
        """Return the squared error for every k.

        The eigenfaces are not at right angles, so cross terms count.
        """
        weights = self.project(images)
        centred = self.rows(images - self.mean)
        along = centred @ self.rows(self.eigenfaces).T
        changes = weights * (weights @ self.overlaps - 2 * along)
        start = np.square(centred).sum(axis=-1, keepdims=True)
        return np.maximum(np.cumsum(np.concatenate([start, changes], axis=-1), axis=-1), 0)


def fit(images: Array) -> Standardised:
    scale = images.std(axis=0)
    scale[scale == 0] = 1
    model = pca.fit(images / scale)
    # Weights are uncorrelated over the set, so its total error has no cross terms.
    lengths = np.array([np.square(axis * scale).sum() for axis in model.eigenfaces])
    squares = (len(images) - 1) * model.variances * lengths
    errors = np.append(np.cumsum(squares[::-1])[::-1], 0.0)
    return assembled(
        images.mean(axis=0), scale, model.eigenfaces, model.variances, model.kept, errors
    )


def assembled(
    mean: Floats, scale: Floats, axes: Floats, variances: Floats, kept: Floats, errors: Floats
) -> Standardised:
    """Build the model from the orthonormal axes of the standardised images."""
    eigenfaces = axes * scale
    rows = eigenfaces.reshape(len(axes), mean.size)
    dots = rows @ rows.T
    overlaps = np.triu(dots) + np.triu(dots, 1)
    return Standardised(
        *map(read_only, (mean, eigenfaces, variances, errors, scale, overlaps, kept))
    )
