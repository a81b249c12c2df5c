import hashlib
import tarfile
from pathlib import PurePosixPath

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_sample_image

from pca_core import InputError, fit, load_dataset
from pca_core.images.scikit_learn_files import sample_photo
from pca_core.measures import side_brightness
from tests.pictures import zipped

ORL = "9af88f3ac6c9119eff5db2695a87f3aa3f5fb3208ad65c1e0c2957aa51870207"
YALE = "12c22b116b46688b9fa15e4857bde5ec5d987b1b70839e5a162aaff88b3e0b69"


def digest(dataset):
    return hashlib.sha256(dataset.images.tobytes()).hexdigest()


def test_orl(orl):
    assert (orl.images.shape, orl.images.dtype, digest(orl)) == ((400, 112, 92), np.uint8, ORL)
    assert orl.labels["subject"].tolist() == [1 + i // 10 for i in range(400)]


def test_a_data_set_cannot_be_changed(orl):
    for array in (orl.images, orl.labels["subject"]):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_relit_has_each_person_under_each_light():
    labels = load_dataset("orl-relit").labels
    assert set(labels["lighting"]) == {"left", "right", "above", "front"}
    assert len(set(zip(labels["subject"], labels["lighting"], strict=True))) == 160


def test_left_and_right_light_separate_in_the_first_two_components():
    relit = load_dataset("orl-relit")
    weights = fit(relit.images).project(relit.images, 2)
    left, right = (weights[relit.labels["lighting"] == side] for side in ("left", "right"))
    across = right.mean(axis=0) - left.mean(axis=0)
    assert (left @ across).max() < (right @ across).min()


def test_left_means_the_viewers_left_in_both_lit_sets(yale):
    for dataset in (load_dataset("orl-relit"), yale):
        brightness, lighting = side_brightness(dataset.images), dataset.labels["lighting"]
        assert brightness[lighting == "left"].mean() < brightness[lighting == "right"].mean()


def test_yale(yale):
    assert (yale.images.shape, digest(yale)) == ((165, 243, 320), YALE)
    assert list(yale.labels) == ["subject", "lighting", "condition"]
    assert [len(set(values)) for values in yale.labels.values()] == [15, 4, 11]


@pytest.fixture
def yale_files(data_file):
    with tarfile.open(data_file("yalefaces.tar.gz")) as tar:
        photos = [m for m in tar if m.isfile() and "subject" in m.name]
        return {PurePosixPath(m.name).name: tar.extractfile(m).read() for m in photos}


def test_yale_from_the_published_zip_with_its_quirks(yale_files, tmp_path, monkeypatch):
    yale_files["subject01.gif"] = yale_files.pop("subject01.centerlight")
    yale_files["subject01.glasses.gif"] = yale_files["subject01.glasses"]
    files = {f"yalefaces/{name}": content for name, content in yale_files.items()}
    files["__MACOSX/yalefaces/._subject01.sad"] = b"junk"
    (tmp_path / "yalefaces.zip").write_bytes(zipped(files))
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))
    assert digest(load_dataset("yale")) == YALE


def test_yale_with_other_pixels_is_refused(yale_files, tmp_path, monkeypatch):
    yale_files["subject01.sad"] = yale_files["subject02.sad"]
    (tmp_path / "yalefaces.zip").write_bytes(zipped(yale_files))
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))
    with pytest.raises(InputError, match="differ from the published"):
        load_dataset("yale")


@pytest.mark.parametrize(
    ("content", "problem"), [(None, "does not have"), (b"<html>", "holds 0 of the 165")]
)
def test_without_yale_the_message_says_what_to_get(content, problem, tmp_path, monkeypatch):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path))
    if content:
        (tmp_path / "yalefaces.tar.gz").write_bytes(content)
    with pytest.raises(InputError, match=rf"{problem}.*yalefaces\.tar\.gz.*https://"):
        load_dataset("yale")


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(InputError, match=r"'orll'.*orl, orl-relit"):
        load_dataset("orll")


def test_scikit_learns_files_are_what_its_loaders_give():
    ours, theirs = load_dataset("digits"), load_digits()
    assert np.array_equal(ours.images, np.rint(theirs.images * 255 / 16))
    assert np.array_equal(ours.labels["digit"], theirs.target)
    for name in ("china.jpg", "flower.jpg"):
        assert np.array_equal(sample_photo(name), load_sample_image(name))
