"""Make lighter forms of a set: at a size that fits quickly, or in grey."""

from pca_core.arrays import Array
from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.datasets.published import Published
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.resize import shrink_pixels
from pca_core.runtime.cache import shared
from pca_core.runtime.disk_cache import cached_on_disk


def reduced_size(name: str, height: int) -> tuple[int, int]:
    h, w = BUILT_IN[name].shape[1:3]
    return height, round(w * height / h)


@shared.remember
def reduced(name: str, height: int) -> Dataset:
    def make() -> dict[str, Array]:
        native = cached_dataset(name)
        return {"images": shrink_pixels(native.images, reduced_size(name, height)), **native.labels}

    source = BUILT_IN[name].source
    # Only a digest can say which pixels the files hold without their being read.
    if isinstance(source, Published) and source.digest and source.is_here():
        arrays = cached_on_disk(f"{name}-{height}", source.digest, make)
    else:
        arrays = make()
    return Dataset(name, arrays.pop("images"), arrays, traits=Traits(prepared=True))


def without_colour(dataset: Dataset) -> Dataset:
    return _grey(dataset) if dataset.is_colour else dataset


@shared.remember
def _grey(dataset: Dataset) -> Dataset:
    return dataset.as_kind(colour=False)
