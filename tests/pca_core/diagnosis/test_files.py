import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.io import savemat

from pca_core import InputError, fit, load_dataset
from pca_core.diagnosis.files import diagnose_file
from pca_core.diagnosis.practice import practice_file
from pca_core.images.archives import Upload
from scripts.driving import ROOT
from tests.course_files import flat, save_7_3


@pytest.fixture(scope="module")
def model(orl):
    return fit(orl.images[:100])


@pytest.mark.parametrize(
    ("scale", "status", "said"),
    [(1, 0, "is right"), (2, 1, "not-unit-length"), (None, 2, "no file")],
)
def test_the_exit_status(model, scale, status, said, tmp_path):
    if scale:
        np.savez(tmp_path / "a.npz", eigenfaces=scale * model.eigenfaces[:5], other=[1])
    command = [sys.executable, "-m", "pca_core", "--diagnose", tmp_path / "a.npz"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert result.returncode == status
    assert said in result.stdout + result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("save", [savemat, lambda path, arrays: save_7_3(path, **arrays)])
def test_matlabs_habits(save, model, orl, tmp_path):
    arrays = {
        "mean": flat(model.mean[None], "F").T,
        "eigenfaces": flat(model.eigenfaces[:9], "F").T,
        "variances": np.diag(model.variances[:9]),
    }
    save(path := tmp_path / "a.mat", arrays)
    assert diagnose_file(path).ok
    save(
        path,
        arrays | {"images": flat(orl.images[100:200], "F").T, "shape": np.array([[112.0, 92]])},
    )
    assert diagnose_file(path).mistakes == ("unexplained",)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.mat", b"# Created by Octave\n# name: mean\n" * 9, "-v7"),
        ("a.py", b"print(1)", "no .npz or .mat"),
        ("a.npz", practice_file(".npz"), "no array called mean.*It has images"),
    ],
    ids=["text", "code", "no results"],
)
def test_a_file_that_cannot_be_used(name, content, message):
    with pytest.raises(InputError, match=message):
        diagnose_file(Upload(name, content))


def test_nothing_is_unpickled(tmp_path):
    np.savez(tmp_path / "a.npz", mean=np.array([{}], object))
    with pytest.raises(InputError, match="unsafe to load"):
        diagnose_file(tmp_path / "a.npz")


@pytest.mark.filterwarnings("ignore:Skipped")
@pytest.mark.parametrize("suffix", [".npz", ".mat"])
def test_the_practice_files_hold_the_first_hundred(suffix, orl, tmp_path):
    (path := tmp_path / f"faces{suffix}").write_bytes(practice_file(suffix))
    assert_array_equal(load_dataset(path).images, orl.images[:100])
