"""How well the pictures bear out a grouping: photos of one person look alike.

A photo with m group-mates should find them among its m nearest neighbours in face space. The score
is the share that it does find, from 0 for chance to 1 for all.
"""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from pca_core.arrays import Array, Floats
from pca_core.images.evening import evened
from pca_core.importing.album import Album
from pca_core.importing.groupings import Grouping

MOST_COMPARED = 400  # photos
MATES_SAMPLED = 4  # of one group, when there are more photos than that
SIZE = (24, 28)  # width and height
BLACK_LEVEL = 8  # added before the logarithm, which would make much of the noise in shadows
COMPONENTS = 100
SAME_PICTURE = 0.98  # the correlation of two copies of one photo
FEWEST_WITH_MATES = 1 / 3
SURE = 3.3  # standard errors above chance
# What a grouping into people scores at least. Few and large groups need more, because gender,
# expression or the side of the light can reach 0.3 with two.
STRONG = 0.22
STRONG_PER_CHANCE = 0.65
HOLDS = 0.7  # the strength that is left without the likest photos


class Likeness:
    """Who is near whom, among enough of an album's photos to score these groupings."""

    def __init__(self, album: Album, groupings: Sequence[Grouping]) -> None:
        self._scored = [grouping for grouping in groupings if can_be_scored(grouping)]
        if self._scored:
            self._photos, self._neighbours = _neighbours(album, _sample(self._scored))
        self._strengths = {grouping: self._measure(grouping) for grouping in self._scored}

    def strength(self, grouping: Grouping) -> float:
        """Its score over that of a strong grouping, so 1 or more is strong. 0 if it may be luck."""
        return self._strengths.get(grouping, 0)

    def holds_across(self, grouping: Grouping, finer: Grouping) -> bool:
        """Whether its photos are alike even from one finer group to another.

        That tells one person at two sittings from two people in one group.
        """
        return grouping in self._scored and self._measure(grouping, finer) >= HOLDS

    def _measure(self, grouping: Grouping, finer: Grouping | None = None) -> float:
        codes = grouping.codes[self._photos]
        counts = np.ones(self._neighbours.shape, bool)
        if finer:
            within = finer.codes[self._photos]
            counts = within[self._neighbours] != within[:, None]
        is_mate = (codes[self._neighbours] == codes[:, None]) & (codes[:, None] >= 0) & counts
        return _strength(is_mate, counts) * float((codes >= 0).mean())


def can_be_scored(grouping: Grouping) -> bool:
    return grouping.count > 1 and (_mates(grouping.codes) > 0).mean() >= FEWEST_WITH_MATES


def _mates(codes: Array) -> Array:
    """For each photo, the number of others in its group."""
    return np.where(codes < 0, 0, np.bincount(codes + 1)[codes + 1] - 1)


def _sample(groupings: Sequence[Grouping]) -> Array:
    """Some groups of each grouping. Photos drawn one by one would seldom meet a mate."""
    count = len(groupings[0].codes)
    if count <= MOST_COMPARED:
        return np.arange(count)
    random = np.random.default_rng(0)
    chosen = []
    for grouping in groupings:
        photos = random.permutation(np.flatnonzero(_mates(grouping.codes)))
        turns = random.permutation(grouping.count)[grouping.codes[photos]]
        order = np.argsort(turns, kind="stable")
        place_in_group = np.arange(len(order)) - np.searchsorted(turns[order], turns[order])
        share = MOST_COMPARED // len(groupings)
        each = max(MATES_SAMPLED, share // grouping.count)
        chosen.append(photos[order][place_in_group < each][:share])
    return np.unique(np.concatenate(chosen))


def _neighbours(album: Album, photos: Array) -> tuple[Array, Array]:
    """The photos but for copies, (n,), and for each the others, nearest first, (n, n - 1)."""
    small = [
        Image.fromarray(album.photo(i)).convert("L").resize(SIZE, Image.Resampling.BOX)
        for i in photos
    ]
    # Light multiplies a face, so in logarithms it is a slow offset, which evening takes away.
    patterns = evened(np.log(BLACK_LEVEL + np.array(small, float))).reshape(len(photos), -1)
    is_copy = np.tril(patterns @ patterns.T > SAME_PICTURE, -1).any(axis=1)
    weights = _half_whitened(patterns[~is_copy])
    cosines = weights @ weights.T
    np.fill_diagonal(cosines, -np.inf)
    return photos[~is_copy], np.argsort(-cosines, axis=1)[:, :-1]


def _half_whitened(patterns: Floats) -> Floats:
    """Weights of unit length, in which the first eigenfaces, mostly light, count for less."""
    centred = patterns - patterns.mean(axis=0)
    eigenvalues, vectors = np.linalg.eigh(centred @ centred.T)
    weights = (vectors * eigenvalues.clip(0) ** 0.25)[:, -COMPONENTS:]
    return weights / (np.linalg.norm(weights, axis=1, keepdims=True) + 1e-300)


def _strength(is_mate: Array, counts: Array) -> float:
    """Of each photo's neighbours, nearest first: which are its mates, and which count at all."""
    mates, others = is_mate.sum(axis=1), counts.sum(axis=1)
    asked = (mates > 0) & (mates < others)
    if not asked.any():
        return 0
    met = (is_mate & (counts.cumsum(axis=1) <= mates[:, None])).sum(axis=1)
    share = (met[asked] / mates[asked]).mean()
    chance = (mates[asked] / others[asked]).mean()
    standard_error = np.sqrt(chance * (1 - chance) / (mates[asked].sum() / 2))  # over pairs
    if share - chance < SURE * standard_error:
        return 0
    return float((share - chance) / (1 - chance) / (STRONG + STRONG_PER_CHANCE * chance))
