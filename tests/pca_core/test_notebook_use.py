"""What a student does in a notebook."""

import json
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from sklearn.neighbors import NearestNeighbors

from pca_core import InputError, enrol, exports, fit, load_model, load_photo, sheet, standardised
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
@pytest.mark.filterwarnings("ignore:.*non-interactive")
def test_the_tour_runs(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")
    cells, names = json.loads((APP_FOLDER / "examples/tour.ipynb").read_text())["cells"], {}
    for cell in cells:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["agree"] and names["rebuilt"][-1].shape == (112, 92)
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
