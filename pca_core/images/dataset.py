"""A stack of grey images with their labels."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import ClassVar

import numpy as np

from pca_core.arrays import Array, Pixels, read_only
from pca_core.images.archives import printable
from pca_core.images.placement import Frame, Placement


@dataclass(frozen=True)
class Traits:
    """What the app knows about a set beyond its pixels and labels. Not public."""

    noun: str = "face"  # what one image shows: "face", "digit" or just "image"
    frame: Frame | None = None  # where its faces lie, if that is known without looking
    standardised: bool = False  # whether each pixel is scaled to unit variance for the fit
    prepared: bool = False  # whether `load_dataset(name)` would give other images
    files: tuple[str, ...] = ()  # that the images came from
    secret: str = ""  # random for people's own photos, so that nobody can guess its address

    STORED_AS: ClassVar[str] = "preparation_json"  # in an exported set

    def to_json(self) -> str:
        frame = self.frame and astuple(self.frame)
        kept = {"noun": self.noun, "standardised": self.standardised, "files": self.files}
        return json.dumps(kept | {"frame": frame})

    @classmethod
    def from_json(cls, text: str, shape: tuple[int, ...]) -> "Traits":
        """Raises ValueError, TypeError or KeyError unless it describes images of this shape."""
        stored, frame = json.loads(text), None
        if stored["frame"]:
            _, face, *tone = stored["frame"]
            frame = Frame((shape[1], shape[2]), Placement(*map(float, face)), *map(float, tone))
        files = tuple(printable(str(name)) for name in stored["files"])
        if stored["noun"] not in ("face", "digit", "image") or len(files) not in (0, shape[0]):
            raise ValueError(text)
        if frame and not frame.oval().any():
            raise ValueError(text)
        return cls(stored["noun"], frame, bool(stored["standardised"]), True, files)


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Images (n, h, w) and labels, each an array of length n. All of it is read-only."""

    name: str
    images: Pixels
    labels: Mapping[str, Array]
    traits: Traits = field(default=Traits(), kw_only=True)

    def __post_init__(self) -> None:
        labels = {name: read_only(np.array(values)) for name, values in self.labels.items()}
        object.__setattr__(self, "labels", MappingProxyType(labels))
        object.__setattr__(self, "images", read_only(np.array(self.images, order="C")))

    @property
    def private(self) -> bool:
        return bool(self.traits.secret)

    def subset(self, chosen: Array) -> "Dataset":
        """The images for which `chosen`, (n,), is true."""
        labels = {name: values[chosen] for name, values in self.labels.items()}
        traits = replace(self.traits, files=(), prepared=True)
        return Dataset(self.name, self.images[chosen], labels, traits=traits)

    @cached_property
    def pixel_digest(self) -> str:
        """SHA-256 of `images.tobytes()`."""
        return hashlib.sha256(self.images.data).hexdigest()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two sets only if name, images, labels and traits are."""
        labels = {name: values.tolist() for name, values in self.labels.items()}
        identity = repr((self.name, self.images.shape, self.pixel_digest, labels, self.traits))
        return hashlib.sha256(identity.encode()).hexdigest()

    def __repr__(self) -> str:
        return f"Dataset({self.name!r}, images={self.images.shape}, labels={list(self.labels)})"
