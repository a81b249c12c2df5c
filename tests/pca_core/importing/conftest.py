import warnings

import pytest

from pca_core import load_dataset
from tests.pictures import png, zipped


@pytest.fixture(scope="session")
def pictures(orl):
    """[person][photo], as files."""
    return [[png(image) for image in person] for person in orl.images.reshape(40, 10, 112, 92)]


@pytest.fixture
def load(tmp_path):
    """The set in these files, and its warnings."""

    def load(files, **options):
        (path := tmp_path / "set.zip").write_bytes(zipped(files))
        with warnings.catch_warnings(record=True, action="always") as raised:
            dataset = load_dataset(path, **options)
        return dataset, " ".join(str(warning.message) for warning in raised)

    return load
