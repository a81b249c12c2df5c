"""Measure how much more alike pictures are within a group than between groups.

The score of some pairs of pictures is the chance that such a pair is more alike than a pair of
strangers. On ORL, Yale, Yale B and London, one person's photos score 0.86 to 1. Groups that merge
two people score up to 0.73, and groups by gender or expression about 0.6. Chance is 0.5.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image

from pca_core.arrays import Array, Floats, Pixels, to_pixels
from pca_core.datasets.aligned import FRAME
from pca_core.images.evening import evened
from pca_core.images.placement import warp
from pca_core.importing.propose.are_faces import Showing
from pca_core.importing.propose.grouping import Grouping
from pca_core.importing.read.album import Album

MOST_COMPARED = {Showing.CROPS: 400, Showing.SNAPSHOTS: 80}  # a snapshot's face must be found
MATES_SAMPLED = 4  # pictures of one group at a time
SIZE = (32, 40)  # width and height
CELL = 4  # pixels, over which the edges of one direction are added up
DIRECTIONS = 8
BLACK_LEVEL = 8  # added before the logarithm, which would make much of the noise in shadows
COMPONENTS = 100
SAME_PICTURE = 0.98  # the correlation of two copies of one photo
CHANCE = 0.5
# In a group of m photos of one person, a photo's median mate leads the strangers by at least
# EVENNESS / √m of its best mate's lead. Over 90 % of such sets from ORL and Yale pass.
EVENNESS = 0.95
SPREAD_BY_CHANCE = 12**-0.5  # the standard deviation of one pair's score, which is then uniform


@dataclass(frozen=True)
class PairScore:
    value: float
    cases: int  # how many of the pairs count as independent

    @property
    def error(self) -> float:
        """Return the standard error that the score would have by chance."""
        return SPREAD_BY_CHANCE / np.sqrt(self.cases) if self.cases else np.inf

    def is_above_chance(self, errors: float) -> bool:
        return self.value - errors * self.error > CHANCE


class Likeness:
    """This holds the similarity of each pair in a sample that has pairs of all the groupings."""

    def __init__(self, album: Album, groupings: Sequence[Grouping], showing: Showing) -> None:
        with_pairs = [grouping for grouping in groupings if grouping.has_pairs]
        self.photos = np.empty(0, int)
        self._similarity = np.empty((0, 0))
        self._lights = np.empty((0, 2))
        if with_pairs and showing is not Showing.NO_FACES:
            sample = _sample(with_pairs, MOST_COMPARED[showing])
            small = small_faces(album, sample, showing)
            patterns = evened(small).reshape(len(small), -1)
            is_first = ~np.tril(patterns @ patterns.T > SAME_PICTURE, -1).any(axis=1)
            self.photos = sample[is_first]
            self._similarity = similarities(small[is_first])
            self._lights = _light_directions(small[is_first])
        self._order = np.argsort(self._similarity, axis=1)  # for each photo, the least alike first

    def pairs(self, grouping: Grouping) -> Array:
        """Return which pairs of the sample are in one group, (m, m)."""
        codes = grouping.codes[self.photos]
        return (codes[:, None] == codes) & (codes >= 0) & ~np.eye(len(codes), dtype=bool)

    def strangers(self, *groupings: Grouping) -> Array:
        """Return which pairs are in different groups by all of these groupings, (m, m)."""
        codes = np.array([grouping.codes[self.photos] for grouping in groupings])
        return (codes[:, :, None] != codes[:, None]).all(axis=0)

    def of(self, grouping: Grouping) -> PairScore:
        """Return the score of the pairs that are in one group."""
        return self.score(self.pairs(grouping), self.strangers(grouping))

    def score(self, pairs: Array, strangers: Array) -> PairScore:
        """Return the share of a photo's strangers that are less alike to it than its pairs are."""
        pairs = pairs & strangers.any(axis=1, keepdims=True)
        if not pairs.any():
            return PairScore(CHANCE, 0)
        pairs, strangers = (np.take_along_axis(x, self._order, 1) for x in (pairs, strangers))
        asked = pairs.any(axis=1)
        beaten = strangers[asked].cumsum(axis=1) / strangers[asked].sum(axis=1, keepdims=True)
        value = np.mean(beaten, axis=1, where=pairs[asked]).mean()
        return PairScore(float(value), int(min(asked.sum(), pairs.sum() // 2)))

    def is_even(self, grouping: Grouping) -> bool:
        """Tell whether photos are like most of their group, and not only like a part of it."""
        pairs = self.pairs(grouping)
        has_mates = pairs.any(axis=1)
        leads = self._similarity - self.mean(self.strangers(grouping))
        to_mates = np.where(pairs, leads, np.nan)[has_mates]
        median, best = np.nanmedian(to_mates, axis=1), np.nanmax(to_mates, axis=1)
        group_sizes = pairs.sum(axis=1)[has_mates] + 1
        return bool(median.sum() >= (EVENNESS * best / np.sqrt(group_sizes)).sum())

    def change_of_light(self, pairs: Array) -> float:
        """Return the root mean square difference in the direction of the light, over some pairs."""
        first, second = np.nonzero(pairs)
        squares = np.square(self._lights[first] - self._lights[second]).sum(axis=1)
        return float(np.sqrt(squares.mean()))

    def mean(self, pairs: Array) -> float:
        """Return the mean similarity of some pairs, or 0 if there are none."""
        return float(self._similarity[pairs].mean()) if pairs.any() else 0


def small_faces(album: Album, photos: Array, showing: Showing) -> Floats:
    """Return small grey faces in logarithms, where light is a slow offset and not a factor."""

    def face(index: int) -> Pixels:
        found = album.face(index) if showing is Showing.SNAPSHOTS else None
        return to_pixels(warp(album.photo(index), found, FRAME)) if found else album.photo(index)

    grey = (Image.fromarray(face(index)).convert("L") for index in photos.tolist())
    small = [image.resize(SIZE, Image.Resampling.BOX) for image in grey]
    return np.log(BLACK_LEVEL + np.array(small, float))


def similarities(small: Floats) -> Floats:
    """Return the cosine between each two faces, (m, m), in a space of their edges."""
    # With its mirror image, a face changes less when the light or the head turns to one side.
    edges = _edges(small) + _edges(small[:, :, ::-1])
    centred = edges - edges.mean(axis=0)
    eigenvalues, vectors = np.linalg.eigh(centred @ centred.T)
    # Nearly whitened, so that the first components, which are mostly light, count for less.
    weights = (vectors * eigenvalues.clip(0) ** (1 / 8))[:, -COMPONENTS:]
    weights /= np.linalg.norm(weights, axis=1, keepdims=True) + 1e-300
    return weights @ weights.T


def _light_directions(small: Floats) -> Floats:
    """Return how much brighter each face is on its left, and at its top, (m, 2)."""
    left, right = np.split(small, 2, axis=2)
    top, bottom = np.split(small, 2, axis=1)
    return np.column_stack([(left - right).mean(axis=(1, 2)), (top - bottom).mean(axis=(1, 2))])


def _edges(small: Floats) -> Floats:
    """Return the share of each direction among the edges of each cell, (m, features)."""
    down, across = np.gradient(small, axis=(1, 2))
    directions = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
    # Each edge counts for a direction with its strength times the cosine to the power of 4.
    along = np.stack([across, down], axis=-1) @ np.array([np.cos(directions), np.sin(directions)])
    edges = np.square(np.square(along.clip(0))) / (np.hypot(down, across)[..., None] ** 3 + 1e-300)
    count, h, w = small.shape
    rows_of_cells = _cell_averages(h) @ edges.reshape(count, h, -1)
    cells = _cell_averages(w) @ rows_of_cells.reshape(count, -1, w, DIRECTIONS)
    totals = cells.sum(axis=3, keepdims=True)
    floor = 0.1 * totals.mean(axis=(1, 2), keepdims=True) + 1e-9  # a bare cheek is not raised
    shares = np.sqrt(cells / (totals + floor)).reshape(len(small), -1)
    return shares / (np.linalg.norm(shares, axis=1, keepdims=True) + 1e-300)


def _cell_averages(pixels: int) -> Floats:
    """Return the matrix, (cells, pixels), that takes a smooth average round each cell's middle."""
    from scipy.ndimage import gaussian_filter1d

    return gaussian_filter1d(np.eye(pixels), CELL / 2, axis=0)[CELL // 2 :: CELL]


def _sample(groupings: Sequence[Grouping], most: int) -> Array:
    """Choose group after group. Pictures drawn one by one would seldom meet one of their group."""
    count = len(groupings[0].codes)
    if count <= most:
        return np.arange(count)
    random = np.random.default_rng(0)
    chosen = np.empty(0, int)

    def pairs_so_far(grouping: Grouping) -> int:
        sizes = np.bincount(grouping.codes[chosen] + 1, minlength=1)[1:]
        return int(sizes[sizes > 1].sum())

    for _ in range(most):
        neediest = min(groupings, key=pairs_so_far)
        group = neediest.codes[random.choice(np.flatnonzero(neediest.mates))]
        members = random.permutation(np.flatnonzero(neediest.codes == group))
        chosen = np.union1d(chosen, members[:MATES_SAMPLED])
        if len(chosen) >= most:
            break
    return chosen
