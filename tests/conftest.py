import gc
import os
from pathlib import Path

import numpy as np
import pytest

from pca_core import Dataset, fit, load_dataset
from pca_core.datasets import cached_dataset

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
DATA = Path(os.environ.get("EIGENFACES_DATA") or SHARED_DATA).resolve()
LONDON_FILES = ("neutral_front.zip", "smiling_front.zip", "london_faces_info.csv")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Nothing that is imported is garbage, and looking for some would double the time."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "playwright" in item.fixturenames:
            item.add_marker("browser")
        if "london_folder" in item.fixturenames:  # so that one process prepares it
            item.add_marker(pytest.mark.xdist_group("london"))
            item.add_marker("slow")
        # What a file's tests share is then made once. Those in a browser are too long to bundle.
        if not any(map(item.get_closest_marker, ("browser", "slow", "xdist_group"))):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def linked(folder, files):
    """Return a folder of links to the data, so that what tests prepare is not left among it."""
    for file in files:
        if not file.name.startswith("prepared-"):
            (folder / file.name).symlink_to(file)
    return folder


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """Give the tests the data without London, which would change what *Whose faces?* opens on."""
    files = [file for file in DATA.glob("*") if file.name not in LONDON_FILES]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(
            "EIGENFACES_DATA", str(folder := linked(tmp_path_factory.mktemp("data"), files))
        )
        yield folder


@pytest.fixture(scope="session")
def london_folder(tmp_path_factory, data_file):
    return linked(tmp_path_factory.mktemp("london"), map(data_file, LONDON_FILES))


@pytest.fixture
def london(london_folder, monkeypatch):
    """Return `london-aligned`, on a machine that has it."""
    monkeypatch.setenv("EIGENFACES_DATA", str(london_folder))
    return cached_dataset("london-aligned")


@pytest.fixture(scope="session")
def data_file():
    def find(name):
        if not (DATA / name).exists():
            pytest.skip(f"{name} is not in {DATA}; set EIGENFACES_DATA to a folder that has it")
        return DATA / name

    return find


@pytest.fixture(scope="session")
def orl():
    return load_dataset("orl")


@pytest.fixture(scope="session")
def orl_model(orl):
    return fit(orl.images)


@pytest.fixture(scope="session")
def yale(data_file):
    data_file("yalefaces.tar.gz")
    return load_dataset("yale")


@pytest.fixture(scope="session")
def yale_model(yale):
    return fit(yale.images)


@pytest.fixture(scope="session")
def tinted(orl):
    """Return sixty faces in simulated colours. Each channel has its own gain and slope."""
    gains = np.random.default_rng(0).uniform(0.7, 1, (2, 60, 1, 1, 3)) * (1, 0.85, 0.7)
    across = np.linspace(0, 1, 92)[:, None]
    images = orl.images[:60, ..., None] * (gains[0] * across + gains[1] * (1 - across))
    return Dataset("orl", images.astype(np.uint8), {"subject": orl.labels["subject"][:60]})
