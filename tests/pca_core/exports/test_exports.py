import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from pca_core import Dataset, InputError, exports, load_dataset
from pca_core.exports import snippets
from pca_core.images.dataset import Traits
from pca_core.importing.loading import read_hosted
from pca_core.runtime.fits import cached_model


def test_weights_come_with_their_labels(orl, orl_model):
    text = exports.weights_csv(orl, 3).decode("utf-8-sig")
    assert text.startswith('"image","subject","weight_1","weight_2","weight_3"\r\n')
    table = np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1)
    assert_array_equal(table[:, 1], orl.labels["subject"])
    assert_allclose(table[:, 2:], orl_model.project(orl.images, 3), atol=1e-6)


def test_labels_stay_text_in_a_spreadsheet(orl):
    risky = ["=1+1", "+1", "-1", "@a", "\t=1", "007", "1/2", "Mar 1", "TRUE"]
    harmless = ["李雷", 'a,"b";=1', "May"]
    dataset = Dataset("a", orl.images[:12], {"=who": np.array(risky + harmless)})
    head, *rows = csv.reader(io.StringIO(exports.weights_csv(dataset, 1).decode("utf-8-sig")))
    assert head[1] == "'=who"
    assert [row[1] for row in rows] == [f"'{text}" for text in risky] + harmless


def test_the_spectrum(orl):
    table = np.genfromtxt(io.BytesIO(exports.spectrum_csv(orl)), delimiter=",", names=True)
    assert table["k"].tolist() == list(range(400))
    assert (100 * table["share_kept"][[1, 10, 50]]).round(2).tolist() == [17.61, 59.95, 81.60]
    assert_allclose(-np.diff(table["total_squared_error"]), 399 * table["variance"][1:])


def test_the_gallery_starts_with_the_mean_face(orl_model):
    sheet = Image.open(io.BytesIO(exports.gallery_png(orl_model, 10)))
    first = sheet.crop((0, 0, 138, 168)).convert("L").resize((92, 112))
    assert np.abs(np.asarray(first) - orl_model.mean).mean() < 1


@pytest.fixture(params=["built-in", "prepared", "standardised"])
def dataset(request, orl):
    if request.param == "built-in":
        return orl
    traits = Traits(prepared=True, standardised=request.param == "standardised")
    return Dataset("own", orl.images[:30], {"file": np.arange(30)}, traits=traits)


def test_plain_numpy_rebuilds_a_face_from_the_model(dataset):
    model, face = cached_model(dataset), dataset.images[3]
    saved = np.load(io.BytesIO(exports.model_npz(model, 9)))
    weights = np.tensordot(saved["eigenfaces"], (face - saved["mean"]) / saved["scale"])
    rebuilt = saved["mean"] + saved["scale"] * np.tensordot(weights, saved["eigenfaces"], 1)
    assert_allclose(rebuilt, model.reconstruct(model.project(face, 9)))


@pytest.mark.parametrize("snippet", [snippets.with_pca_core, snippets.with_scikit_learn])
@pytest.mark.parametrize("k", [0, 17])
def test_the_snippets_reproduce_the_view(dataset, snippet, k, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / snippets.IMAGES_FILE).write_bytes(exports.images_npz(dataset))
    exec(snippet(dataset, 3, k), results := {})
    model = cached_model(dataset)
    rebuilt = model.reconstruct(model.project(dataset.images[3], k))
    assert_allclose(results["rebuilt"], rebuilt, atol=1e-6)
    assert results["kept"] == pytest.approx(model.kept[k])


@pytest.mark.filterwarnings("error")
def test_version_1_of_the_images_file_opens(orl, tmp_path):
    np.savez(tmp_path / "a.npz", format_version=1, subject=["a", "b"], images=orl.images[:2])
    opened = load_dataset(tmp_path / "a.npz")
    assert_array_equal(opened.images, orl.images[:2])
    assert {name: list(values) for name, values in opened.labels.items()} == {"subject": ["a", "b"]}


def test_a_model_is_not_mistaken_for_images(orl_model, tmp_path):
    (tmp_path / "a.npz").write_bytes(exports.model_npz(orl_model, 5))
    with pytest.raises(InputError, match="exported model"):
        load_dataset(tmp_path / "a.npz")


@pytest.mark.parametrize("version", ["first", "present"])
def test_an_exported_set_comes_back_as_it_was(orl, tmp_path, version):
    # Faces so small in their pictures would be aligned, and pictures so large would be shrunk.
    images = np.pad(orl.images[:12], [(0, 0), (40, 40), (50, 50)])
    traits = Traits(frame=None, standardised=True, prepared=True, files=tuple("abcdefghijkl"))
    dataset, path = Dataset("own", images, {"y": np.arange(12)}, traits=traits), tmp_path / "a.npz"
    if version == "first":
        np.savez(path, format_version=1, images=images, y=np.arange(12))
        traits = Traits(prepared=True)
    else:
        path.write_bytes(exports.images_npz(dataset))
    for opened in (load_dataset(path), read_hosted(str(path))[0]):
        assert_array_equal(opened.images, images)
        assert list(opened.labels) == ["y"]
        assert replace(opened.traits, secret="") == traits


def test_an_exported_set_keeps_its_frame(tmp_path):
    faces = load_dataset("orl-aligned").subset(np.arange(800) < 5)
    (tmp_path / "a.npz").write_bytes(exports.images_npz(faces))
    assert load_dataset(tmp_path / "a.npz").traits.frame == faces.traits.frame


def test_no_label_repeats_a_header_or_breaks_the_file(orl, tmp_path):
    labels = {"image": [1, 2], "weight_1": [3, 4], "subject": ["a\ud800", "b"]}
    np.savez(tmp_path / "a.npz", images=orl.images[:2], **labels)
    text = exports.weights_csv(load_dataset(tmp_path / "a.npz"), 1).decode("utf-8-sig")
    head, first, _ = csv.reader(io.StringIO(text))
    assert head == ["image", "label_image", "label_weight_1", "subject", "weight_1"]
    assert first[3] == r"a\ud800"
