"""Compare PCA with kernel PCA on data that lies on curves."""

from dataclasses import dataclass

import numpy as np

from pca_core import pca
from pca_core.arrays import Array, Floats
from pca_core.beyond.sample import Sample, with_contrast
from pca_core.beyond.subspaces import rows
from pca_core.images.channels import for_each_channel

TURNS = 120
SECTORS = 8
ON_TOP = 0.1  # standard deviations of the first weight


@dataclass(frozen=True, eq=False)
class Embedding:
    points: Floats  # (n, 2), the first two weights
    needed: int  # components for 95 % of the variance, in the method's own space
    separated: float  # the share of points that a straight line puts with their own group
    folded: float  # the share of points that lie on top of the one half the list away


@dataclass(frozen=True, eq=False)
class Curved:
    groups: Array
    plain: Embedding
    kernel: Embedding
    examples: Floats | None = None  # one picture for each group


def rings(_: Sample, kernel: str, width: float) -> Curved:
    from sklearn.datasets import make_circles

    points, ring = make_circles(300, factor=0.3, noise=0.05, random_state=0)
    return Curved(ring, *_views(points, ring, kernel, width))


def turning(sample: Sample, kernel: str, width: float) -> Curved:
    """Make a curved set: the round middle of one image, turned through a full circle."""
    from scipy.ndimage import rotate

    image = sample.small()[with_contrast(sample.images)[0]]
    side = min(image.shape[:2])
    top, left = (np.array(image.shape[:2]) - side) // 2
    square = image[top : top + side, left : left + side]
    inside = np.hypot(*(np.indices((side, side)) - (side - 1) / 2)) <= (side - 1) / 2
    angles = np.arange(TURNS) * 360 / TURNS
    turned = np.array([rotate(square, a, reshape=False, order=1, mode="nearest") for a in angles])
    turned *= for_each_channel(inside, turned)
    sectors = np.arange(TURNS) * SECTORS // TURNS
    views = _views(rows(turned), sectors, kernel, width)
    return Curved(sectors, *views, examples=turned[:: TURNS // SECTORS].copy())


def _views(X: Floats, groups: Array, kernel: str, width: float) -> tuple[Embedding, Embedding]:
    """Embed points by PCA and by kernel PCA.

    `width` is in units of the points' RMS distance from their mean.
    """
    from sklearn.decomposition import KernelPCA
    from sklearn.linear_model import LogisticRegression

    def view(weights: Floats) -> Embedding:
        kept = np.cumsum(weights.var(axis=0))
        points = weights[:, :2] / weights[:, 0].std()
        wide = 10 * points  # which weakens the penalty, whose argument differs between versions
        separated = LogisticRegression(max_iter=1000).fit(wide, groups).score(wide, groups)
        folded = np.linalg.norm(points - np.roll(points, len(points) // 2, axis=0), axis=1) < ON_TOP
        needed = int(np.searchsorted(kept, 0.95 * kept[-1])) + 1
        return Embedding(points, needed, float(separated), float(folded.mean()))

    A = X - X.mean(axis=0)
    A /= np.sqrt(np.square(A).sum(axis=1).mean())
    model = KernelPCA(kernel=kernel, gamma=1 / (2 * width**2), degree=2)
    return view(pca.fit(A[:, None]).project(A[:, None])), view(model.fit_transform(A))
