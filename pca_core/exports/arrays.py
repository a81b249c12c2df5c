"""Save a model or a set as a file of arrays, and load a model from such a file."""

import os

import numpy as np
from numpy.typing import ArrayLike

from pca_core import checks, standardised, stored
from pca_core.arrays import read_only
from pca_core.errors import InputError
from pca_core.images.archives import UNREADABLE, damaged, user_path
from pca_core.images.dataset import Dataset, Traits
from pca_core.pca import Model

NAMES = ("mean", "scale", "eigenfaces", "variances", "kept", "errors")


def model_npz(model: Model, k: int) -> bytes:
    return stored.npz(model._arrays(k), model.mean)


def images_npz(dataset: Dataset) -> bytes:
    """Return the set as an .npz file, which `load_dataset` opens again unchanged."""
    arrays: dict[str, ArrayLike] = {
        **dataset.labels,
        "images": dataset.images,
        Traits.STORED_AS: dataset.traits.to_json(),
    }
    return stored.npz(arrays, dataset.images[0], compressed=True)


def load_model(path: str | os.PathLike[str]) -> Model:
    """Load a model that `Model.save` or the Data page has written, in this or any earlier release.

    >>> import tempfile
    >>> from pca_core import fit
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     fit([[[5, 4]], [[10, 11]], [[12, 12]]]).save(f"{folder}/model.npz")
    ...     load_model(f"{folder}/model.npz").mean.tolist()
    [[9.0, 9.0]]
    """
    try:
        with np.load(user_path(path)) as file:
            if not {*NAMES, "format_version"} <= set(file):
                raise InputError(f"{path} is not a saved model. Open images with load_dataset.")
            if (version := file["format_version"].tolist()) not in stored.FORMAT_VERSIONS.values():
                raise InputError(f"{path} has format version {version}. Use a later Eigenfaces.")
            arrays = [read_only(checks.as_numbers(file[n], f"{n} values") * 1.0) for n in NAMES]
        mean, scale, eigenfaces, variances, kept, errors = arrays
        k = len(variances)
        shape = mean.shape
        expected = [shape, shape, (k, *shape), (k,), (k + 1,), (k + 1,)]
        if [a.shape for a in arrays] != expected or stored.FORMAT_VERSIONS[mean.ndim] != version:
            raise ValueError(expected)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"There is no file called {os.fspath(path)!r}. Check the path.") from error
    except (*UNREADABLE, ValueError, TypeError, KeyError) as error:
        raise damaged(os.fspath(path)) from error
    if (scale == 1).all():
        return Model(mean, eigenfaces, variances, errors)
    return standardised.assembled(mean, scale, eigenfaces, variances, kept, errors)
