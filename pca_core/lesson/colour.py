"""Try the two ways to give colour to PCA, on the tiles of one photo."""

from dataclasses import dataclass

import numpy as np
from PIL import ImageOps

from pca_core import pca
from pca_core.arrays import Array, Floats, Pixels
from pca_core.images.by_channel import rebuilt_from
from pca_core.images.channels import in_grey
from pca_core.images.scikit_learn_files import sample_photo
from pca_core.images.tone import Cut
from pca_core.runtime.cache import shared

SIDE = 128
TILE = 4
K = 2  # for each channel, so that both ways take 3 K weights


@dataclass(frozen=True)
class BothWays:
    photo: Pixels
    by_channel: Floats  # each channel from the basis of the grey tiles
    together: Floats  # from the basis of the colour tiles

    def error(self, rebuilt: Floats) -> float:
        return float(np.sqrt(np.square(rebuilt - self.photo).mean()))


@shared.remember
def both_ways() -> BothWays:
    photo = np.asarray(ImageOps.fit(sample_photo("flower.jpg"), (SIDE, SIDE)))
    tiles = _tiles(photo).astype(float)
    channels = [Cut(tiles[..., channel]) for channel in range(3)]
    by_channel = rebuilt_from(pca.fit(_tiles(in_grey(photo))), channels, K)
    together = rebuilt_from(pca.fit(tiles), [Cut(tiles)], 3 * K)
    return BothWays(photo, _picture(by_channel), _picture(together))


def _tiles(picture: Array) -> Array:
    across = SIDE // TILE
    grid = picture.reshape(across, TILE, across, TILE, *picture.shape[2:]).swapaxes(1, 2)
    return grid.reshape(-1, *grid.shape[2:])


def _picture(tiles: Floats) -> Floats:
    across = SIDE // TILE
    return tiles.reshape(across, across, TILE, TILE, 3).swapaxes(1, 2).reshape(SIDE, SIDE, 3)
