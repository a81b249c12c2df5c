import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core import InputError, load_dataset

FORMS = {
    "bytes": lambda images: images,
    "integers": lambda images: images.astype(">i8"),
    "0 to 1": lambda images: images.astype(np.float32) / 255,
    "16 bits": lambda images: images.astype(np.uint16) * 257,
    "one channel": lambda images: images[..., None],
    "colour": lambda images: np.stack([images] * 3, axis=-1),
    "Fortran order": np.asfortranarray,
}


@pytest.mark.parametrize("form", FORMS)
def test_any_form_gives_the_same_images(form, orl, tmp_path):
    np.save(tmp_path / "a.npy", FORMS[form](orl.images[:5]))
    assert_array_equal(load_dataset(tmp_path / "a.npy").images, orl.images[:5])


def test_arrays_of_the_same_length_are_labels(orl, tmp_path):
    np.savez_compressed(
        tmp_path / "a.npz", x=orl.images[:2], subject=[4, 7], mood=[b"sad", b"glad"]
    )
    labels = load_dataset(tmp_path / "a.npz").labels
    assert {name: values.tolist() for name, values in labels.items()} == {
        "subject": [4, 7],
        "mood": ["sad", "glad"],
    }


def test_pickled_labels_are_skipped_unopened(orl, tmp_path, monkeypatch):
    np.savez(tmp_path / "a.npz", images=orl.images[:2], names=np.array(["a", None]))
    monkeypatch.delattr(pickle, "load")
    with pytest.warns(UserWarning, match=r"names\.npy: It holds Python objects"):
        assert not load_dataset(tmp_path / "a.npz").labels


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([{}, {}]), "Python objects"),
        (np.zeros((5, 64)), r"looks like pictures.*shape="),
        (np.zeros((70_001, 1, 1), np.uint8), "70,001 rows, and the limit is 70,000"),
        (np.full((2, 2, 2), np.nan), "NaN"),
        (np.zeros((112, 92, 3)), "1 colour image"),
        (np.zeros((1, 4, 4)), "Only 1 image"),
    ],
)
def test_refusals(array, message, tmp_path):
    np.save(tmp_path / "a.npy", array)
    with pytest.raises(InputError, match=message):
        load_dataset(tmp_path / "a.npy")
