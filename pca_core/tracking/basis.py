"""Update a mean and a basis with new patches, without the old ones (Ross and others, 2008)."""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Floats


@dataclass(frozen=True, eq=False)
class Basis:
    mean: Floats  # (d,)
    axes: Floats  # (k, d), orthonormal
    lengths: Floats  # (k,), the singular values
    count: float  # of the patches so far, each worth less as it is forgotten

    @classmethod
    def of(cls, patch: Array) -> "Basis":
        """Make a basis from one patch, as a template with no way to vary."""
        return cls(patch.astype(np.float64), np.empty((0, len(patch))), np.empty(0), 1)

    def errors(self, patches: Array) -> Array:
        """Each row's mean squared distance from the subspace, by Pythagoras."""
        centred = patches - self.mean.astype(patches.dtype)
        weights = centred @ self.axes.T.astype(patches.dtype)
        squares = np.einsum("ij,ij->i", centred, centred) - np.square(weights).sum(axis=1)
        return np.maximum(squares, 0) / len(self.mean)

    def reconstruct(self, patch: Array) -> Floats:
        return self.mean + self.axes @ (patch - self.mean) @ self.axes

    def updated(self, patches: Array, most: int, forgetting: float) -> "Basis":
        """Return the basis with these rows added, cut to `most` axes.

        The past shrinks by `forgetting`.
        """
        old = forgetting * self.count
        new = len(patches)
        batch_mean = patches.mean(axis=0, dtype=np.float64)
        # The old axes at their lengths have the same scatter as all the old patches. One more row
        # makes up for the two groups having different means.
        shift = np.sqrt(old * new / (old + new)) * (batch_mean - self.mean)
        past = forgetting * self.lengths[:, None] * self.axes
        _, lengths, axes = np.linalg.svd(
            np.vstack([past, patches - batch_mean, shift]), full_matrices=False
        )
        k = min(most, int(np.sum(lengths > 1e-6 * (lengths[0] + 1))))
        # An axis that changed its sign at random would flicker on screen.
        shared = min(k, len(self.axes))
        axes[:shared][np.sum(axes[:shared] * self.axes[:shared], axis=1) < 0] *= -1
        mean = (old * self.mean + new * batch_mean) / (old + new)
        return Basis(mean, axes[:k], lengths[:k], old + new)
