"""The downloaded sets match the digests and figures that were published."""

import gzip
import hashlib

import numpy as np
import pytest
from scipy.stats import spearmanr

from pca_core import InputError, fit, load_dataset
from pca_core.datasets import BUILT_IN, cached_dataset, mnist, olivetti, published
from pca_core.datasets.reduced import reduced
from pca_core.images.archives import Upload, members_of
from pca_core.images.resize import shrink
from pca_core.measures import side_brightness

DIGESTS = {
    "yale-b": "bfa23584d09de1e373a90ded680347f090ca303d19b7391c9981c11d33142ee6",
    "olivetti": "a3f75007cc103363b61a63e06bec8ea4846407682ef6e7c9ae1eb9c1bd0e8a00",
    "mnist": "741c988805d008ac6e4c904b69001ba184c24b2c540a4ef403f4c71b676cf757",
}


@pytest.fixture
def load(data_file):
    def load(name):
        for file in getattr(BUILT_IN[name].source, "files", ()):
            data_file(file.name)
        return cached_dataset(name)

    return load


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EIGENFACES_DATA", str(tmp_path / "data"))
    monkeypatch.setattr(published, "_handed_in", {})
    return tmp_path / "data"


@pytest.mark.parametrize("name", DIGESTS)
def test_digest(load, name):
    assert hashlib.sha256(load(name).images.tobytes()).hexdigest() == DIGESTS[name]


@pytest.mark.parametrize("name", [name for name in BUILT_IN if "london" not in name])
def test_a_card_tells_the_truth(load, name):
    dataset, card = load(name), BUILT_IN[name]
    assert (dataset.images.shape, dataset.images.dtype) == (card.shape, np.uint8)
    assert tuple(dataset.labels) == card.labels
    assert {len(values) for values in dataset.labels.values()} == {card.shape[0]}


def test_olivetti_figures(load):
    model = fit(shrink(load("olivetti").images, (32, 32)))
    assert (100 * model.kept[[1, 7, 10, 50]]).round(2).tolist() == [25.39, 63.38, 69.22, 90.49]
    assert round(100 * (model.kept[7] - model.kept[6]), 2) == 2.49


@pytest.mark.slow
def test_mnist_figures(load):
    dataset = load("mnist")
    model, digits = fit(dataset.images), dataset.labels["digit"]
    weights = model.project(dataset.images, 50)
    assert model.rank == 712
    assert np.abs(weights[0, :3]).round(2).tolist() == [123.93, 312.67, 24.51]
    features = np.c_[weights, np.ones(len(weights))]
    scores = features @ np.linalg.lstsq(features, np.eye(10)[digits])[0]
    assert round(100 * np.mean(scores.argmax(axis=1) == digits), 2) == 84.02


def test_yale_b_is_bright_on_the_side_of_its_flash(load):
    dataset = load("yale-b")
    brightness, lighting = side_brightness(dataset.images), dataset.labels["lighting"]
    assert spearmanr(brightness, dataset.labels["azimuth"])[0] == pytest.approx(-0.94, abs=0.005)
    assert brightness[lighting == "left"].mean() < 0 < brightness[lighting == "right"].mean()


def test_a_reduced_set_averages_the_native_pixels(load):
    native = load("yale-b").images[:20].reshape(20, 32, 6, 28, 6).mean(axis=(2, 4))
    assert np.abs(reduced("yale-b", 32).images[:20] - native).max() <= 0.5 + 1e-9


def test_files_handed_in_repacked_and_in_any_order_are_saved(data_file, empty_folder):
    images, labels = (data_file(file.name).read_bytes() for file in mnist.PUBLISHED.files)
    mnist.PUBLISHED.hand_in([Upload("a", gzip.decompress(labels)), Upload("b (1).gz", images)])
    published._handed_in.clear()
    assert load_dataset("mnist").pixel_digest == DIGESTS["mnist"]
    assert load_dataset("mnist").traits.noun == "digit"


def test_four_files_of_mnist_are_both_its_sets_after_a_restart(data_file, empty_folder):
    names = [file.name for file in (*mnist.TEST.files, *mnist.PUBLISHED.files)]
    mnist.PUBLISHED.hand_in([Upload(name, data_file(name).read_bytes()) for name in names])
    published._handed_in.clear()
    assert [len(part.load().images) for part in (mnist.PUBLISHED, mnist.TEST)] == [60_000, 10_000]


def test_loose_photos_are_saved_without_what_came_with_them(data_file, empty_folder, yale):
    with members_of([data_file("yalefaces.tar.gz")]) as members:
        uploads = [Upload(member.name.name, member.read()) for member in members]
    with pytest.raises(published.PartlyThereError, match="of the 165"):
        BUILT_IN["yale"].source.hand_in(uploads[:100])
    BUILT_IN["yale"].source.hand_in([Upload("diary.txt", b"my own words"), *uploads])
    published._handed_in.clear()
    assert load_dataset("yale").fingerprint == yale.fingerprint
    assert b"my own words" not in b"".join(file.read_bytes() for file in empty_folder.iterdir())


def test_a_file_handed_in_works_without_a_writable_folder(data_file, empty_folder):
    empty_folder.write_text("A file in the folder's place stops even root.")
    with pytest.raises(published.NotSavedError, match=r"until the app stops.*cannot be saved"):
        olivetti.PUBLISHED.hand_in([Upload("x.mat", data_file("olivettifaces.mat").read_bytes())])
    assert load_dataset("olivetti").pixel_digest == DIGESTS["olivetti"]


@pytest.mark.parametrize("length", [0, 5, 127, 130, 200, 700_000])
def test_a_cut_off_file_is_refused_and_not_saved(data_file, empty_folder, length):
    content = data_file("olivettifaces.mat").read_bytes()[:length]
    with pytest.raises(InputError, match=r"x\.mat"):
        olivetti.PUBLISHED.hand_in([Upload("x.mat", content)])
    assert not olivetti.PUBLISHED.is_here()


def test_mnist_without_its_labels_says_so(data_file, empty_folder):
    name = mnist.PUBLISHED.files[0].name
    with pytest.raises(InputError, match="labels are missing"):
        mnist.PUBLISHED.hand_in([Upload(name, data_file(name).read_bytes())])
