"""Lighter forms of a set: at a size that fits quickly, or in grey."""

from dataclasses import replace

from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.images.dataset import Dataset
from pca_core.images.resize import shrink_pixels
from pca_core.runtime.cache import shared


def reduced_size(name: str, height: int) -> tuple[int, int]:
    h, w = BUILT_IN[name].shape[1:3]
    return height, round(w * height / h)


@shared.remember
def reduced(name: str, height: int) -> Dataset:
    native = cached_dataset(name)
    images = shrink_pixels(native.images, reduced_size(name, height))
    return Dataset(name, images, native.labels, traits=replace(native.traits, prepared=True))


def without_colour(dataset: Dataset) -> Dataset:
    return _grey(dataset) if dataset.is_colour else dataset


@shared.remember
def _grey(dataset: Dataset) -> Dataset:
    return dataset.as_kind(colour=False)
