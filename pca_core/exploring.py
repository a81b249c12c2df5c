"""`explore` shows the four views of Explore in a notebook, or saves them as one HTML file."""

import html
import importlib
import os
import secrets
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, writing
from pca_core.arrays import Array
from pca_core.datasets import BUILT_IN
from pca_core.errors import InputError
from pca_core.images.archives import printable
from pca_core.images.dataset import Dataset
from pca_core.importing.loading import load_dataset
from pca_core.importing.propose.are_faces import Showing, showing
from pca_core.importing.read.album import Album
from pca_core.runtime import worker
from pca_core.runtime.paths import APP_FOLDER

HEIGHT = 700  # pixels, in a notebook
UNTRUSTED = "To see Explore here, run this cell again, or trust the notebook."


@dataclass(frozen=True, repr=False)
class ExplorePage:
    """This page shows itself in a notebook, and can be saved. It holds the set's pictures."""

    html: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the page as one HTML file, which opens in a browser without a network."""
        writing.write(path, self.html.encode())

    def _repr_html_(self) -> str:
        # The sandbox keeps its scripts and keys apart from the notebook's, and from other pages'.
        # A notebook that is not trusted removes the frame, and the note then shows.
        return (
            '<iframe class="eigenfaces" title="Explore" sandbox="allow-scripts allow-downloads" '
            f'style="width: 100%; height: {HEIGHT}px; border: 0" '
            f'srcdoc="{html.escape(self.html)}"></iframe><p>{UNTRUSTED}</p>'
            "<style>iframe.eigenfaces + p { display: none }</style>"
        )

    def __repr__(self) -> str:
        return f"ExplorePage({len(self.html) / 1e6:.1f} MB)"


def explore(
    images: Dataset | ArrayLike,
    labels: Mapping[str, ArrayLike] | None = None,
    *,
    shape: tuple[int, int] | None = None,
) -> ExplorePage:
    """Return Explore for a data set, a stack of images, or a matrix of images of this `shape`.

    `labels` maps names to one value an image. The label "subject" says who is who.

    >>> from pca_core import load_dataset
    >>> page = explore(load_dataset("digits"))
    >>> page.html.startswith("<!doctype html>")
    True
    """
    dataset = _as_dataset(images, shape)
    if labels is not None:
        dataset = replace(dataset, labels={**dataset.labels, **_as_labels(labels, dataset)})
    checks.as_training_images(dataset.images)
    # In a process of its own, the app's modules cannot meet any of the user's with their names.
    with worker.second_process() as host:
        return ExplorePage(host.submit(page_for, dataset).result())


def page_for(dataset: Dataset) -> str:
    """Return the page's HTML. This imports the app, so only the command and its helper call it."""
    sys.path.insert(0, str(APP_FOLDER))
    return str(importlib.import_module("pages.site.one_file").one_file(dataset))


def _as_dataset(images: Dataset | ArrayLike, shape: tuple[int, int] | None) -> Dataset:
    if isinstance(images, Dataset):
        if images.name in BUILT_IN and not images.traits.prepared:
            return images
        dataset = images
    else:
        values = checks.as_numbers(images, "images")
        is_colour = values.ndim == 4 and 3 in values.shape[1:]
        dataset = load_dataset(values, shape=shape, colour=is_colour)
    noun = dataset.traits.noun
    if noun == "face" and showing(Album(dataset.images)) is Showing.NO_FACES:
        noun = "image"
    # A set with a secret is nobody else's, and nothing that is made from it is kept on the disk.
    traits = replace(dataset.traits, noun=noun, secret=secrets.token_hex(16))
    return replace(dataset, name="own", traits=traits)


def _as_labels(labels: Mapping[str, ArrayLike], dataset: Dataset) -> dict[str, Array]:
    if not hasattr(labels, "items"):
        raise InputError('labels must map names to values, as in labels={"subject": y}.')
    found = {}
    for name, given in labels.items():
        values = np.asarray(given)
        if values.size != len(dataset.images) or values.size != max(values.shape, default=0):
            raise InputError(
                f"There are {len(dataset.images):,} images, but the label {name!r} has shape "
                f"{values.shape}. Give one value for each image."
            )
        if values.dtype.kind not in "iuf":
            values = np.array([printable(text) for text in values.astype(str).ravel().tolist()])
        found[printable(str(name))] = values.ravel()
    return found
