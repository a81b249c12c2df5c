"""This module is principal component analysis, in the order of a lecture.

Each of n faces is one row of d numbers: h * w grey levels, or three times as many in colour.

    centre        A = faces - mean                   (n, d)
    covariance    C = A^T A / (n - 1)                (d, d)
    eigenvectors  columns of V, with C v = lambda v  (d, k)
    project       weights = (face - mean) V          (k,)
    reconstruct   face = mean + weights V^T          (d,)

The code holds V transposed, as Vt, so that each eigenface lies in one piece of memory.
`examples/plain_numpy.py` has the same method in fifteen lines, without the care for speed and size.

Three points in the plane are three "images" of 1 x 2 pixels:

>>> model = fit([[[5, 4]], [[10, 11]], [[12, 12]]])
>>> model.eigenfaces[0].round(2)
array([[0.64, 0.77]])
>>> model.project([[8, 6]], k=1).round(2)
array([-2.95])
"""

import os
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, stored, writing
from pca_core.arrays import Floats, read_only
from pca_core.centred import Centred
from pca_core.faint import with_faint_directions
from pca_core.groups import share_between_groups


def fit(images: ArrayLike, shape: tuple[int, int] | None = None) -> "Model":
    """Find the mean face and the eigenfaces of a stack, (n, h, w) or in colour (n, h, w, 3).

    With `shape`, (h, w), `images` is a matrix with one image per row.

    >>> fit([[0, 0, 0, 0], [2, 4, 6, 8]], shape=(2, 2)).mean
    array([[1., 2.],
           [3., 4.]])
    """
    images = checks.as_training_images(images, shape)
    n = len(images)
    d = images[0].size
    size = images.shape[1:]

    # 1. Centre: PCA describes how faces differ from the mean face.
    A = Centred(images.reshape(n, d))

    # 2. Take the eigenvectors of the smaller of two matrices with the same non-zero eigenvalues.
    if d < n:
        # A^T A, (d, d), is n - 1 times the covariance. Its eigenvectors are the eigenfaces.
        eigenvalues, Vt, unclear = eigenvectors(A.scatter())
        rest = A.part_along(unclear)
    else:
        # The Gram matrix A A^T is only (n, n). If A A^T g = s^2 g, multiplying by A^T shows
        # that A^T g is an eigenvector of A^T A. Its length is s.
        eigenvalues, Gt, unclear = eigenvectors(A.gram())
        Gt /= np.sqrt(eigenvalues)[:, None]
        Vt, rest = np.split(A.mix_rows(np.vstack([Gt, unclear])), [len(Gt)])

    # 3. The rest of A is nothing if images repeat. But in a table it can be a real column that
    #    is measured in small units, so look at it again, without squaring.
    eigenvalues, Vt = with_faint_directions(A, eigenvalues, Vt, rest)

    # 4. Both v and -v are eigenvectors. As scikit-learn does, make the largest entry positive.
    for v in Vt:
        if v[np.abs(v).argmax()] < 0:
            v *= -1

    return Model(
        mean=read_only(A.mean.reshape(size)),
        eigenfaces=read_only(Vt.reshape(-1, *size)),
        variances=read_only(eigenvalues / (n - 1)),
        # E(k) is the sum of the eigenvalues of A^T A after the k-th.
        errors=read_only(np.append(np.cumsum(eigenvalues[::-1])[::-1], 0.0)),
    )


def eigenvectors(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the clear eigenvalues, largest first, their eigenvectors, and the other eigenvectors.

    The matrix holds squares of the data, so rounding spoils the eigenvalues that are far below
    the first. Eigenvectors are rows.
    """
    eigenvalues, columns = np.linalg.eigh(matrix)  # smallest first
    eigenvalues = eigenvalues[::-1]
    rows = columns.T[::-1]
    clear = eigenvalues > 1e-6 * eigenvalues[0]
    return eigenvalues[clear], rows[clear], rows[~clear]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A model is the result of `fit`. It never changes, so any number of visitors can share it."""

    mean: Floats  # (h, w), or (h, w, 3): the shape of every image below
    eigenfaces: Floats  # rank images, of unit length and at right angles to each other
    variances: Floats  # (rank,), of the fitted images along each eigenface
    errors: Floats  # (rank + 1,), E(k): squared error left with k eigenfaces, over all of them

    @property
    def rank(self) -> int:
        """Return the number of eigenfaces."""
        return len(self.variances)

    @property
    def kept(self) -> Floats:
        """Return the share of variance that k eigenfaces keep, for k = 0..rank."""
        return read_only(1 - self.errors / self.errors[0])

    def project(self, images: ArrayLike, k: float | None = None) -> Floats:
        """Return the first k weights, or all: one image gives (k,), and a stack (n, k).

        A weight is the dot product of the centred face with one eigenface. A k between 0 and 1
        means the fewest eigenfaces that keep this share of the variance.
        """
        images = checks.as_images_or_rows(images, self.mean.shape)
        k = self.rank if k is None else checks.as_k(k, self.kept)
        return self.rows(images - self.mean) @ self.rows(self.eigenfaces[:k]).T

    def reconstruct(self, weights: ArrayLike) -> Floats:
        """Return the mean plus the weighted eigenfaces, unclipped.

        Weights of shape (k,) give one image, and (n, k) give a stack.

        With no weights at all, that is the mean face.
        """
        weights = checks.as_weights(weights, self.rank)
        k = weights.shape[-1]
        return self.mean + np.tensordot(weights, self.eigenfaces[:k], axes=1)

    def explained_by(self, images: ArrayLike, labels: ArrayLike) -> Floats:
        """Return, for each weight of these images, the share of its variance that a label explains.

        That is the variance between the labels' groups over the total, from 0 to 1: (rank,).
        """
        return share_between_groups(np.atleast_2d(self.project(images)), labels)

    def save(self, path: str | os.PathLike[str], k: float | None = None) -> None:
        """Write the first k eigenfaces, or all, to an .npz file that `load_model` opens."""
        k = self.rank if k is None else checks.as_k(k, self.kept)
        writing.write(path, stored.npz(self._arrays(k), self.mean))

    def _arrays(self, k: int) -> dict[str, Floats]:
        curves = {"kept": self.kept[: k + 1], "errors": self.errors[: k + 1]}
        basis = {"eigenfaces": self.eigenfaces[:k], "variances": self.variances[:k]}
        return {"mean": self.mean, "scale": np.ones_like(self.mean), **basis, **curves}

    def rows(self, images: Floats) -> Floats:
        """Each image as one row of d numbers."""
        return images.reshape(*images.shape[: -self.mean.ndim], self.mean.size)

    def __repr__(self) -> str:
        return f"Model(rank={self.rank}, size={self.mean.shape})"
