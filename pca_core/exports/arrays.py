"""Files that `np.load` opens, with no pickles in them."""

import io
import zipfile
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from pca_core.arrays import Array
from pca_core.images.dataset import FORMAT_VERSIONS, Dataset, Traits
from pca_core.pca import Model
from pca_core.standardised import Standardised


def model_npz(model: Model, k: int) -> bytes:
    scale = model.scale if isinstance(model, Standardised) else np.ones_like(model.mean)
    arrays = {
        "mean": model.mean,
        "scale": scale,
        "eigenfaces": model.eigenfaces[:k] / scale,
        "variances": model.variances[:k],
        "kept": model.kept[: k + 1],
        "errors": model.errors[: k + 1],
    }
    return _npz(arrays, model.mean, zipfile.ZIP_STORED)


def images_npz(dataset: Dataset) -> bytes:
    """`load_dataset` opens this again, as it is."""
    arrays: dict[str, ArrayLike] = {
        **dataset.labels,
        "images": dataset.images,
        Traits.STORED_AS: dataset.traits.to_json(),
    }
    return _npz(arrays, dataset.images[0], zipfile.ZIP_DEFLATED)


def _npz(arrays: Mapping[str, ArrayLike], image: Array, compression: int) -> bytes:
    # Not np.savez, which would take a label called "file" for its own argument.
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", compression) as archive:
        for name, array in {**arrays, "format_version": FORMAT_VERSIONS[image.ndim]}.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return file.getvalue()
