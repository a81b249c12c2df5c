import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from pca_core import InputError, fit, load_model, writing


@pytest.fixture
def full_disk(monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)


def test_a_full_disk_leaves_the_saved_model_and_is_named(orl, tmp_path, request):
    fit(orl.images[:3]).save(path := tmp_path / "model.npz")
    request.getfixturevalue("full_disk")
    with pytest.raises(InputError, match=r"No space left on device\. Make room"):
        fit(orl.images[:9]).save(path)
    assert load_model(path).rank == 2
    assert list(tmp_path.iterdir()) == [path]


def test_a_link_stays_a_link_and_the_file_keeps_its_mode(tmp_path):
    (real := tmp_path / "real").write_bytes(b"old")
    real.chmod(0o600)
    mode = real.stat().st_mode
    (link := tmp_path / "link").symlink_to(real)
    writing.write(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode) == (True, b"new", mode)


def test_a_device_is_written_to_and_not_replaced(orl):
    fit(orl.images[:3]).save(os.devnull)
    assert Path(os.devnull).read_bytes() == b""


def test_what_a_dead_process_left_goes_and_a_living_ones_work_stays(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        (left := tmp_path / f"{writing.UNFINISHED}{dead.pid}-x").mkdir()
    (left / "half.npz").write_bytes(b"half")
    with writing.unfinished_in(tmp_path) as living:
        writing.clear_unfinished(tmp_path)
        assert list(tmp_path.iterdir()) == [living]
