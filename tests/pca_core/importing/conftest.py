import warnings
from functools import cache

import numpy as np
import pytest

from pca_core import load_dataset
from pca_core.faces.finder import find_faces
from pca_core.importing.read import album
from tests.pictures import png, zipped


@cache
def faces_in(pixels, shape, most):
    return find_faces(np.frombuffer(pixels, np.uint8).reshape(shape), most)


@pytest.fixture(autouse=True)
def each_photo_is_searched_once(monkeypatch):
    """These tests lay out the same photos in many ways, and the search for faces is slow."""
    monkeypatch.setattr(
        album, "find_faces", lambda photo, most: faces_in(photo.tobytes(), photo.shape, most)
    )


@pytest.fixture(scope="session")
def pictures(orl):
    """Return picture files, indexed by person and then by photo."""
    return [[png(image) for image in person] for person in orl.images.reshape(40, 10, 112, 92)]


@pytest.fixture
def load(tmp_path):
    """Return the set in these files, and its warnings."""

    def load(files, **options):
        (path := tmp_path / "set.zip").write_bytes(zipped(files))
        with warnings.catch_warnings(record=True, action="always") as raised:
            dataset = load_dataset(path, **options)
        return dataset, " ".join(str(warning.message) for warning in raised)

    return load
