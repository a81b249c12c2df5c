"""Fits that are kept in the data folder. Clearing the cache stands for a restart."""

from dataclasses import replace

import numpy as np
import pytest

from pages.browser import set_files
from pages.server import payloads
from pca_core import pca
from pca_core.runtime import fits
from pca_core.runtime.cache import shared


@pytest.fixture
def restart(tmp_path, monkeypatch):
    """Gives the fit of a set on a new start, and how many have been computed so far."""
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path / "data"))
    calls, fit = [], pca.fit
    monkeypatch.setattr(pca, "fit", lambda images: calls.append(1) or fit(images))

    def model_of(dataset):
        shared.results.clear()
        return fits.cached_model(dataset), len(calls)

    return model_of


def test_a_kept_fit_is_the_same_and_needs_no_weights_to_open(restart, orl, monkeypatch):
    first = restart(orl)[0]
    files = [payloads.file(orl, kind) for kind in ("manifest.json", "face.json")]
    again, count = restart(orl)
    assert count == 1 and not again.eigenfaces.flags.writeable
    assert all(map(np.array_equal, vars(first).values(), vars(again).values()))
    monkeypatch.setattr(set_files, "all_weights", None)
    assert [payloads.file(orl, kind) for kind in ("manifest.json", "face.json")] == files


def test_other_pixels_are_fitted_afresh(restart, orl):
    restart(orl)
    model, count = restart(replace(orl, images=255 - orl.images))
    assert count == 2 and np.allclose(model.mean, 255 - orl.images.mean(axis=0))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:9_000_000] + bytes(8) + content[9_000_008:],
    ],
)
def test_a_damaged_copy_costs_only_time(restart, orl, orl_model, tmp_path, spoil):
    restart(orl)
    (file,) = (tmp_path / "data").iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    model, count = restart(orl)
    assert count == 2 and np.allclose(model.eigenfaces, orl_model.eigenfaces)
    assert restart(orl)[1] == 2


def test_a_folder_that_cannot_be_written_costs_only_time(restart, orl, tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    assert [restart(orl)[1] for _ in range(2)] == [1, 2]


def test_a_private_set_is_never_written(restart, orl, tmp_path):
    own = replace(orl, name="own", traits=replace(orl.traits, secret="s"))
    restart(own)
    assert payloads.file(own, "manifest.json") and not list(tmp_path.iterdir())
