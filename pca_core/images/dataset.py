"""A `Dataset` is a stack of images with their labels."""

import hashlib
import json
import operator
from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property, partial
from types import MappingProxyType
from typing import ClassVar

import numpy as np

from pca_core.arrays import Array, Pixels, read_only
from pca_core.images.archives import printable
from pca_core.images.channels import stack_as_kind
from pca_core.images.placement import Frame, Placement

UNNAMED = "(no name)"  # the value of a text label for an image that has none


@dataclass(frozen=True)
class Excerpt:
    """This says how a one-file page shows fewer or smaller pictures.

    Its numbers are the whole set's.
    """

    whole: "Dataset"
    most_pixels: int  # in a picture


@dataclass(frozen=True)
class Traits:
    """Traits are what the app knows about a set beyond its pixels and labels.

    They are not public.
    """

    noun: str = "face"  # what one image shows: "face", "digit" or just "image"
    frame: Frame | None = None  # where its faces lie, if that is known without looking
    standardised: bool = False  # whether each pixel is scaled to unit variance for the fit
    prepared: bool = False  # whether `load_dataset(name)` would give other images
    files: tuple[str, ...] = ()  # that the images came from
    origins: tuple[int, ...] = ()  # if some are derived copies: for each image, its original
    secret: str = ""  # random for people's own photos, so that nobody can guess its address
    excerpt: Excerpt | None = None  # if it is what one file shows of a set

    STORED_AS: ClassVar[str] = "preparation_json"  # in an exported set

    def to_json(self) -> str:
        frame = self.frame and astuple(self.frame)[:4]  # the tint is measured again
        plain = {"noun": self.noun, "standardised": self.standardised, "files": self.files}
        return json.dumps(plain | {"frame": frame, "origins": self.origins})

    @classmethod
    def from_json(cls, text: str, shape: tuple[int, ...]) -> "Traits":
        """Raises ValueError, TypeError or LookupError unless it describes images of this shape."""
        stored = json.loads(text)
        frame = None
        if stored["frame"]:
            _, face, *tone = stored["frame"]
            brightness, contrast = map(float, tone)
            frame = Frame((shape[1], shape[2]), Placement(*map(float, face)), brightness, contrast)
        files = tuple(printable(str(name)) for name in stored["files"])
        if stored["noun"] not in ("face", "digit", "image") or len(files) not in (0, shape[0]):
            raise ValueError(text)
        if frame and not frame.oval().any():
            raise ValueError(text)
        origins = tuple(map(operator.index, stored.get("origins", ())))
        if len(origins) not in (0, shape[0]) or any(i < 0 or origins[i] != i for i in origins):
            raise ValueError(text)
        return cls(
            stored["noun"],
            frame,
            standardised=bool(stored["standardised"]),
            prepared=True,
            files=files,
            origins=origins,
        )


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A data set holds images, (n, h, w) or (n, h, w, 3), and labels of length n, all read-only."""

    name: str
    images: Pixels
    labels: Mapping[str, Array]
    traits: Traits = field(default=Traits(), kw_only=True)

    def __post_init__(self) -> None:
        labels = {name: read_only(np.array(values)) for name, values in self.labels.items()}
        object.__setattr__(self, "labels", MappingProxyType(labels))
        object.__setattr__(self, "images", read_only(np.array(self.images, order="C")))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the labels as a dictionary, because their read-only view cannot be pickled."""
        return partial(Dataset, traits=self.traits), (self.name, self.images, dict(self.labels))

    @property
    def private(self) -> bool:
        return bool(self.traits.secret)

    @property
    def whole(self) -> "Dataset":
        """Return the set that is fitted: this one, unless it is an excerpt."""
        return self.traits.excerpt.whole if self.traits.excerpt else self

    @property
    def is_colour(self) -> bool:
        return self.images.ndim == 4

    @cached_property
    def origins(self) -> Array:
        """Return for each image the index of the one that it was derived from, or its own."""
        return read_only(np.array(self.traits.origins or range(len(self.images))))

    @property
    def originals(self) -> Array:
        return np.unique(self.origins)

    def as_kind(self, colour: bool) -> "Dataset":
        if colour == self.is_colour:
            return self
        traits = self.traits
        if traits.excerpt:
            excerpt = replace(traits.excerpt, whole=self.whole.as_kind(colour))
            traits = replace(traits, excerpt=excerpt)
        return replace(self, images=stack_as_kind(self.images, colour), traits=traits)

    def subset(self, chosen: Array) -> "Dataset":
        """Return the images for which `chosen`, (n,), is true."""
        labels = {name: values[chosen] for name, values in self.labels.items()}
        # Of an original's copies, the first that is chosen stands for it.
        _, first, family = np.unique(self.origins[chosen], return_index=True, return_inverse=True)
        origins = tuple(first[family].tolist()) if self.traits.origins else ()
        traits = replace(self.traits, files=(), origins=origins, prepared=True)
        return Dataset(self.name, self.images[chosen], labels, traits=traits)

    @cached_property
    def pixel_digest(self) -> str:
        """Return the SHA-256 of `images.tobytes()`."""
        return hashlib.sha256(self.images.data).hexdigest()

    @cached_property
    def fingerprint(self) -> str:
        """Return a hash of the set's name, images, labels and traits."""
        labels = {name: values.tolist() for name, values in self.labels.items()}
        identity = repr((self.name, self.images.shape, self.pixel_digest, labels, self.traits))
        return hashlib.sha256(identity.encode()).hexdigest()

    def __repr__(self) -> str:
        return f"Dataset({self.name!r}, images={self.images.shape}, labels={list(self.labels)})"
