"""A large built-in set at a size that fits quickly."""

from dataclasses import replace

from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink_pixels
from pca_core.runtime.cache import shared


def reduced_size(name: str, height: int) -> tuple[int, int]:
    _, h, w = BUILT_IN[name].shape
    return height, round(w * height / h)


@shared.remember
def reduced(name: str, height: int) -> Dataset:
    native = cached_dataset(name)
    images = shrink_pixels(native.images, reduced_size(name, height))
    return Dataset(name, images, native.labels, traits=replace(native.traits, prepared=True))
