"""A stack of grey images with their labels."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

import numpy as np

from pca_core.arrays import Array, Pixels, read_only


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Images (n, h, w) and labels, each an array of length n. All of it is read-only."""

    name: str
    images: Pixels
    labels: Mapping[str, Array]

    def __post_init__(self) -> None:
        labels = {name: read_only(np.array(values)) for name, values in self.labels.items()}
        object.__setattr__(self, "labels", MappingProxyType(labels))
        object.__setattr__(self, "images", read_only(np.array(self.images, order="C")))

    @cached_property
    def pixel_digest(self) -> str:
        """SHA-256 of `images.tobytes()`."""
        return hashlib.sha256(self.images.data).hexdigest()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two sets only if name, images and labels are."""
        labels = {name: values.tolist() for name, values in self.labels.items()}
        identity = repr((self.name, self.images.shape, self.pixel_digest, labels))
        return hashlib.sha256(identity.encode()).hexdigest()

    def __repr__(self) -> str:
        return f"Dataset({self.name!r}, images={self.images.shape}, labels={list(self.labels)})"
