"""Test the marking of a class against a solution, through the command."""

import csv
import re

import numpy as np
import pytest
from scipy.io import savemat

from pca_core import fit
from pca_core.diagnosis import command
from pca_core.images.resize import shrink_pixels
from pca_core.runtime.paths import APP_FOLDER
from tests.course_files import flat


def solved(images, k):
    model = fit(images)
    weights = model.project(images, k)
    return {
        "images": images,
        "eigenfaces": model.eigenfaces[:k],
        "weights": weights,
        "rebuilt": model.reconstruct(weights),
    }


def without(arrays, name):
    return {key: array for key, array in arrays.items() if key != name}


@pytest.fixture
def course(orl, tmp_path):
    faces = shrink_pixels(orl.images[:60], (28, 23))
    right = solved(faces[:30], 10)
    (folder := tmp_path / "class").mkdir()
    np.savez(folder / "solution.npz", **right)
    files = {
        "=cmd()": right,
        "bare": without(right, "images"),
        "centred": right | {"images": faces[:30] - faces[:30].mean(axis=0)},
        "extra": right | {"mean": np.ones(3)},
        "fewer": solved(faces[:30], 5),
        "long": right | {"eigenfaces": 2 * right["eigenfaces"]},
        "missing": without(right, "rebuilt"),
        "one": right | {"rebuilt": right["rebuilt"][0]},
        "only mean": {"mean": faces[:30].mean(axis=0)},
        "other": solved(faces[30:], 10),
    }
    for name, arrays in files.items():
        np.savez(folder / f"{name}.npz", **arrays)
    in_columns = {name: flat(array, "F").T for name, array in without(right, "weights").items()}
    savemat(folder / "matlab.mat", in_columns | {"W": right["weights"].T})
    (folder / "broken.npz").write_bytes(b"PK\3\4 cut")
    (folder / ".DS_Store").write_bytes(b"")
    return folder


def test_each_submission_is_one_row(course, tmp_path):
    status = command.run(str(course), str(course / "solution.npz"), str(tmp_path / "marks.csv"))
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        head, broken, *rows = sorted(
            csv.reader(file), key=lambda row: (row[0] != "file", row[0] != "broken.npz")
        )
    assert status == 1
    assert head == ["file", "verdict", "eigenfaces", "weights", "rebuilt", "mistakes"]
    assert broken[1] == "unusable" and "cut off" in broken[-1]
    right = ["right"] * 4 + [""]
    assert {row[0]: row[1:] for row in rows} == {
        "'=cmd().npz": right,
        "bare.npz": right,
        "centred.npz": right,
        "extra.npz": right,
        "matlab.mat": right,
        "fewer.npz": ["wrong"] * 4 + ["wrong-k"],
        "long.npz": ["wrong", "wrong", "not judged", "right", "not-unit-length"],
        "missing.npz": ["wrong", "right", "right", "missing", "missing-rebuilt"],
        "one.npz": ["wrong", "right", "right", "wrong", "other-faces"],
        "only mean.npz": [
            "wrong",
            *["missing"] * 3,
            "missing-eigenfaces missing-weights missing-rebuilt",
        ],
        "other.npz": ["wrong", *["not judged"] * 3, "other-images"],
    }


@pytest.mark.parametrize(
    ("name", "against", "status", "said"),
    [
        ("bare.npz", "solution.npz", 0, "bare.npz: right"),
        ("only mean.npz", "solution.npz", 1, "missing-eigenfaces"),
        ("broken.npz", "solution.npz", 2, "cut off"),
        ("bare.npz", "long.npz", 2, "The solution long.npz is not right itself"),
    ],
)
def test_the_exit_status_of_one_submission(course, name, against, status, said, capsys):
    assert command.run(str(course / name), str(course / against), None) == status
    assert said in "".join(capsys.readouterr())


def test_the_docs_cell_for_nbgrader(orl):
    cell = re.findall(
        r"```python\n(.*?)```", (APP_FOLDER / "docs/diagnosis.md").read_text("utf-8"), re.DOTALL
    )[-1]
    right = solved(orl.images[:100], 20)
    scope = {"mean": orl.images[:100].mean(axis=0), "V": right["eigenfaces"], "W": right["weights"]}
    exec(cell, scope)
    with pytest.raises(AssertionError, match="do not have length 1"):
        exec(cell, scope | {"V": 2 * scope["V"]})
