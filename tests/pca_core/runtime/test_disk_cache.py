"""Test the fits in the data folder. Clearing the cache stands for a restart."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from pages.browser import set_files
from pages.server import files_of_sets
from pca_core import pca
from pca_core.runtime import disk_cache, fits
from pca_core.runtime.cache import shared
from pca_core.runtime.paths import APP_FOLDER

FIT_IN_A_NEW_PROCESS = """
import numpy as np
from pca_core import Dataset
from pca_core.runtime import fits, disk_cache
disk_cache.SLOW_FIT = 0
print(fits.cached_model(Dataset("two", np.uint8([[[0]], [[2]]]), {})).variances[0])
"""


@pytest.fixture(scope="module")
def few(orl):
    return orl.subset(np.arange(400) < 30)


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """Return the fit of a set on a new start, and how many have been computed so far."""
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(disk_cache, "SLOW_FIT", 0)
    calls, fit = [], pca.fit
    monkeypatch.setattr(pca, "fit", lambda images: calls.append(1) or fit(images))

    def model_of(dataset):
        shared.results.clear()
        return fits.cached_model(dataset), len(calls)

    return model_of


def test_a_kept_fit_is_the_same_and_needs_no_weights_to_open(restart, few, monkeypatch):
    first = restart(few)[0]
    files = [files_of_sets.file(few, kind) for kind in ("manifest.json", "face.json")]
    again, count = restart(few)
    assert count == 1 and not again.eigenfaces.flags.writeable
    assert all(map(np.array_equal, vars(first).values(), vars(again).values()))
    monkeypatch.setattr(set_files, "all_weights", None)
    assert [files_of_sets.file(few, kind) for kind in ("manifest.json", "face.json")] == files


def test_other_pixels_are_fitted_afresh(restart, few):
    restart(few)
    model, count = restart(replace(few, images=255 - few.images))
    assert count == 2 and np.allclose(model.mean, 255 - few.images.mean(axis=0))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:900_000] + bytes(8) + content[900_008:],
    ],
)
def test_a_damaged_copy_costs_only_time(restart, few, tmp_path, spoil):
    first = restart(few)[0]
    (file,) = (tmp_path / "data").iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    model, count = restart(few)
    assert count == 2 and np.allclose(model.eigenfaces, first.eigenfaces)
    assert restart(few)[1] == 2


def test_a_folder_that_cannot_be_written_costs_only_time(restart, few, tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    assert [restart(few)[1] for _ in range(2)] == [1, 2]


def test_a_private_set_is_never_written(restart, few, tmp_path):
    own = replace(few, name="own", traits=replace(few.traits, secret="s"))
    restart(own)
    assert files_of_sets.file(own, "manifest.json") and not list(tmp_path.iterdir())


def test_a_quick_fit_is_not_kept(orl, tmp_path, monkeypatch):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))
    disk_cache.cached_if_slow(orl, "fit", lambda: {"mean": np.zeros(1)})
    assert not list(tmp_path.iterdir())


def test_an_edit_of_the_textbook_changes_the_fit(tmp_path):
    textbook = shutil.copytree(APP_FOLDER / "pca_core", tmp_path / "pca_core") / "pca.py"

    def variance():
        command = [sys.executable, "-c", FIT_IN_A_NEW_PROCESS]
        env = {**os.environ, "EIGENFACES_DATA": str(tmp_path / "data")}
        return float(subprocess.check_output(command, cwd=tmp_path, env=env))

    assert variance() == 2 and list((tmp_path / "data").iterdir())
    over_n = textbook.read_text("utf-8").replace("eigenvalues / (n - 1)", "eigenvalues / n")
    textbook.write_text(over_n, "utf-8")
    assert variance() == 1


def test_the_least_recently_used_goes_but_no_download(tmp_path, monkeypatch):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 25_000)
    theirs = ["handed-in-0123.npz", "yalefaces.tar.gz"]
    for name in theirs:
        (tmp_path / name).write_bytes(bytes(20_000))

    for name in "abac":
        for file in tmp_path.rglob("*.*"):  # an hour passes
            os.utime(file, (0, file.stat().st_mtime - 3600))
        disk_cache.cached_on_disk(name, "key", lambda: {"values": np.zeros(10_000, np.uint8)})
    files = {file.name for file in tmp_path.rglob("*") if file.is_file()}
    assert files == {"prepared-a.npz", "prepared-c.npz", *theirs}
