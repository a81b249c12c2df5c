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
from tests.course_files import flat, save_7_3, table


@pytest.fixture(scope="module")
def model(orl):
    return fit(orl.images[:100])


@pytest.mark.parametrize(
    ("scale", "status", "said"),
    [(1, 0, "are right"), (2, 1, "not-unit-length"), (None, 2, "no file")],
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
        ("a.mat", b"# Created by Octave\n# name: mean\n" * 9, "Octave’s text format.*-v7"),
        ("a.py", b"print(1)", "not an .npz or .mat"),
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


def saved(path, **arrays):
    np.savez_compressed(path, **arrays)
    return path


def test_usual_names_are_understood_and_others_listed(model, orl, tmp_path):
    V, W = model.eigenfaces[:5].reshape(5, -1), model.project(orl.images[:100], 5)
    arrays = {
        "X": orl.images[:100],
        "MU": model.mean,
        "eigenValues": model.variances,
        "W": W,
        "k": [5],
    }
    diagnosis = diagnose_file(saved(tmp_path / "a.npz", **arrays, components_=V))
    assert diagnosis.verdict == (
        "Your mean, eigenfaces, variances and weights are right. Not judged: rebuilt and k."
    )
    assert diagnose_file(saved(tmp_path / "a.npz", V=2 * V.T)).mistakes == ("not-unit-length",)


@pytest.mark.parametrize(("name", "meant"), [("Eigenface", "eigenfaces"), ("weigths", "weights")])
def test_a_misspelling_makes_the_file_unusable(model, name, meant, tmp_path):
    with pytest.raises(InputError, match=f"“{name}” cannot be judged. If you meant “{meant}”"):
        diagnose_file(saved(tmp_path / "a.npz", mean=model.mean, **{name: np.ones(3)}))


def test_it_says_that_it_assumed_the_practice_faces(orl, tmp_path):
    diagnosis = diagnose_file(saved(tmp_path / "a.npz", mean=orl.images.mean(axis=0)))
    assert not diagnosis.ok and "the practice faces were assumed" in diagnosis.verdict
    with pytest.raises(InputError, match="the practice faces were assumed"):
        diagnose_file(saved(tmp_path / "a.npz", mean=np.ones(64)))


def test_a_folder_of_csv_files_as_r_writes_them(model, orl, tmp_path):
    arrays = {
        "mean": model.mean.reshape(-1, 1),
        "V": model.eigenfaces[:3].reshape(3, -1).T,
        "eigenvalues": model.variances[:, None],
        "weights": model.project(orl.images[:100], 3),
    }
    for name, values in arrays.items():
        head = ['"x"'] if values.shape[1] == 1 else [f'"V{i + 1}"' for i in range(values.shape[1])]
        rows = ([f'"{i}"', *(f"{x:.15g}" for x in row)] for i, row in enumerate(values, 1))
        table(tmp_path / f"{name}.csv", rows, ['""', *head])
    assert diagnose_file(tmp_path).verdict.startswith(
        "Your mean, eigenfaces, variances and weights are"
    )


@pytest.mark.parametrize("suffix", [".npz", ".mat"])
def test_an_array_past_the_limit_is_refused_by_its_header(suffix, tmp_path, monkeypatch):
    zeros, path = np.zeros((3000, 10304), np.uint8), tmp_path / f"a{suffix}"
    if suffix == ".mat":
        savemat(path, {"images": zeros}, do_compression=True)
    else:
        saved(path, images=zeros)
    monkeypatch.setattr("scipy.io.loadmat", None)
    monkeypatch.delattr(np.lib.format, "read_array")
    with pytest.raises(
        InputError, match="images has 30,912,000 values, and the limit is 5,000,000"
    ):
        diagnose_file(path)
