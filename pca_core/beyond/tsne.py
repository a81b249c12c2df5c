"""Map a set by PCA and by t-SNE, and measure how well each keeps neighbours together."""

from dataclasses import dataclass

from pca_core.arrays import Array, Floats
from pca_core.beyond.sample import Sample

NEIGHBOURS = 10
COMPONENTS = 50
STEPS = 400
PERPLEXITY = 20  # that the page opens on


@dataclass(frozen=True, eq=False)
class Map:
    points: Floats  # (n, 2)
    still_near: float  # the share of each image's nearest neighbours that are so on the map
    faithful: float  # the rank correlation of all distances in pixels with those on the map


def maps(sample: Sample, perplexity: int) -> tuple[Map, Map]:
    from scipy.spatial.distance import pdist, squareform
    from scipy.stats import spearmanr
    from sklearn.manifold import TSNE

    images = sample.small()
    # All the weights, so that distances are those of the pixels.
    weights = sample.fit(images).project(images)
    distances = pdist(weights)

    def nearest(apart: Floats) -> Array:
        return squareform(apart).argsort(axis=1).argsort(axis=1) <= NEIGHBOURS

    def scored(points: Floats) -> Map:
        apart = pdist(points)
        both = (nearest(distances) & nearest(apart)).sum(axis=1) - 1  # less the image itself
        return Map(points, both.mean() / NEIGHBOURS, spearmanr(distances, apart).statistic)

    tsne = TSNE(perplexity=min(perplexity, len(images) - 1), max_iter=STEPS, random_state=0)
    return scored(weights[:, :2].copy()), scored(tsne.fit_transform(weights[:, :COMPONENTS]))
