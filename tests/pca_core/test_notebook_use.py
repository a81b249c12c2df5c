"""Test what a student does in a notebook."""

import json
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from pca_core import (
    InputError,
    enrol,
    exports,
    fit,
    load_dataset,
    load_model,
    load_photo,
    sheet,
    standardised,
)
from pca_core.runtime.paths import APP_FOLDER
from tests.pictures import png


@pytest.mark.parametrize("k", [None, 5, 0])
@pytest.mark.parametrize("fitting", [fit, standardised.fit])
@pytest.mark.parametrize("colour", [False, True])
def test_a_saved_model_is_the_same_model(tinted, colour, fitting, k, tmp_path):
    images = tinted.as_kind(colour).images[:, ::4, ::4]
    model = fitting(images[:20])
    model.save(tmp_path / "model", k)
    back, weights = load_model(tmp_path / "model"), model.project(images[20:], k)
    assert_allclose(back.project(images[20:]), weights, atol=1e-9)
    assert_allclose(back.reconstruct(weights), model.reconstruct(weights))
    assert_allclose(back.kept, model.kept[: back.rank + 1])


def test_a_model_of_format_1_opens_and_other_files_are_refused(orl, tmp_path):
    arrays = {"mean": [[1.0, 2.0]], "scale": [[2.0, 1.0]], "eigenfaces": [[[0.6, 0.8]]]}
    arrays |= {"variances": [4.0], "kept": [0, 0.9], "errors": [10.0, 1.0], "format_version": 1}
    np.savez(path := tmp_path / "a.npz", **arrays)
    model = load_model(path)
    assert_allclose(model.project([[3, 3]]), [1.4])
    assert_allclose(model.reconstruct([1]), [[2.2, 2.8]])
    for change, cause in [({"format_version": 9}, "later"), ({"kept": [0]}, "damaged")]:
        np.savez(path, **arrays | change)
        with pytest.raises(InputError, match=cause):
            load_model(path)
    for content, cause in [(exports.images_npz(orl), "load_dataset"), (b"", "damaged")]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            load_model(path)
    with pytest.raises(InputError, match="cannot be written"):
        model.save(tmp_path / "missing" / "a.npz")


def test_a_matrix_is_fitted_and_projected_by_its_rows(orl, tinted):
    for images in (orl.images[:9], tinted.images[:9]):
        rows = images.reshape(9, -1)
        model, expected = fit(rows, shape=(112, 92)), fit(images)
        assert_array_equal(model.eigenfaces, expected.eigenfaces)
        assert_allclose(model.project(rows), expected.project(images))
        assert_allclose(model.project(rows[4], 3), expected.project(images[4], 3))
    with pytest.raises(InputError, match=r"is a matrix.*shape=\(h, w\)"):
        fit(rows)
    with pytest.raises(InputError, match=r"pass images\.T"):
        fit(orl.images[:9].reshape(9, -1).T, shape=(112, 92))


def test_an_array_loads_as_its_file_does(orl, tmp_path):
    np.save(tmp_path / "a.npy", columns := orl.images[:30].swapaxes(1, 2).reshape(30, -1).T / 255)
    assert_array_equal(load_dataset(columns).images, load_dataset(tmp_path / "a.npy").images)
    assert_array_equal(load_dataset(list(orl.images[:30])).images, orl.images[:30])
    with pytest.raises(InputError, match="Pass real numbers"):
        load_dataset(None)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.95])
def test_a_k_below_one_is_a_share_of_the_variance(orl, share, tmp_path):
    images = orl.images[:60, ::4, ::4]
    k = PCA(share, svd_solver="full").fit(images.reshape(60, -1)).n_components_
    (model := fit(images)).save(tmp_path / "a.npz", share)
    assert len(model.project(images[0], share)) == load_model(tmp_path / "a.npz").rank == k
    assert enrol(images, orl.labels["subject"][:60], share).k == k
    with pytest.raises(InputError, match="keep only"):
        load_model(tmp_path / "a.npz").project(images[0], 0.999)


def test_a_set_can_be_pickled(orl):
    back = pickle.loads(pickle.dumps(orl))
    assert back.fingerprint == orl.fingerprint and not back.images.flags.writeable


def test_a_sheet_shows_its_images(orl):
    ninth = sheet(orl.images[:9], range(9)).crop((0, 204, 138, 372)).convert("L").resize((92, 112))
    assert np.abs(np.asarray(ninth, float) - orl.images[8]).mean() < 3
    red, _, blue = sheet(np.ones((1, 4, 4)), signed=True).getpixel((5, 5))
    assert red > blue
    with pytest.raises(InputError, match="2 captions"):
        sheet(orl.images[:3], "ab")


def test_any_picture_at_a_sets_size(orl):
    wide = np.pad(np.asarray(Image.fromarray(orl.images[0]).resize((184, 224))), ((0, 0), (50, 50)))
    assert np.abs(load_photo(png(wide), size=(112, 92)) - 1.0 * orl.images[0]).mean() < 3
    with pytest.raises(InputError, match="height and the width"):
        load_photo(png(wide), size=(0, 5))


def test_the_nearest_photos_are_scikit_learns(orl):
    images, probes = orl.images[:40:2], orl.images[1:9:2]
    recogniser, model = enrol(images, orl.labels["subject"][:40:2], k=10), fit(images)
    search = NearestNeighbors(metric="cosine").fit(model.project(images, 10))
    distances, places = search.kneighbors(model.project(probes, 10))
    assert_array_equal(recogniser.nearest(probes)[0], places)
    assert_allclose(recogniser.nearest(probes[0], n=2)[1], distances[0, :2])


@pytest.mark.slow
def test_the_tour_runs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    cells, names = json.loads((APP_FOLDER / "examples/tour.ipynb").read_text())["cells"], {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["page"].html and names["agree"] and names["rebuilt"][-1].shape == (112, 92)
    assert names["diagnosis"].mistakes == ("rows-for-columns",)


def test_a_sheet_takes_one_colour_image_and_values_up_to_one(orl, tinted):
    assert sheet(tinted.images[0]) == sheet(tinted.images[:1])
    assert sheet(orl.images[:2] / 255) == sheet(orl.images[:2])


def test_a_sheet_draws_accents_and_warns_of_letters_that_it_cannot(orl):
    def captioned(text):
        return sheet(orl.images[0], [text])

    assert captioned("é") != captioned("ü") == captioned("u\u0308")
    with pytest.warns(UserWarning, match="lacks 李"):
        captioned("李")
