import os
from pathlib import Path

import pytest

from pca_core import fit, load_dataset

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
DATA = Path(os.environ.get("EIGENFACES_DATA") or SHARED_DATA).resolve()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "playwright" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="session", autouse=True)
def data_folder():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EIGENFACES_DATA", str(DATA))
        yield DATA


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
