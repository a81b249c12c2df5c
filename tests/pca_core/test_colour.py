"""Colour changes nothing but d, and calls that do not ask for it stay grey."""

import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from skimage import data
from skimage.color import rgb2lab
from sklearn.decomposition import PCA

from pca_core import InputError, align, enrol, exports, fit, load_dataset, load_photo, measures
from pca_core.arrays import to_pixels
from pca_core.exports import snippets
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import find_faces
from pca_core.images.tone import cut
from pca_core.importing.loading import read_hosted
from tests.pictures import portrait, saved

PHOTO = data.astronaut()


def test_a_colour_fit_is_scikit_learns(tinted):
    model, rows = fit(tinted.images), tinted.images.reshape(60, -1)
    reference = PCA(20, svd_solver="full").fit(rows)
    assert model.mean.shape == model.eigenfaces.shape[1:] == (112, 92, 3)
    assert_allclose(model.eigenfaces[:20].reshape(20, -1), reference.components_, atol=1e-9)
    weights = model.project(tinted.images[7], 20)
    assert_allclose(weights, reference.transform(rows[[7]])[0], atol=1e-6)
    assert_allclose(model.reconstruct(weights).ravel(), reference.inverse_transform([weights])[0])
    assert_allclose(measures.error_curve(model, tinted.images).sum(0), model.errors, atol=1)
    with pytest.raises(InputError, match="colour pixels"):
        model.project(tinted.images[0, ..., 0])


def test_the_model_says_what_an_image_is():
    cube = np.random.default_rng(0).normal(size=(9, 3, 3, 3))
    assert fit(cube).project(cube[0]).shape == (8,)
    assert fit(cube[..., 0]).project(cube[0]).shape == (3, 8)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "PNG"), ("RGBA", "PNG"), ("P", "GIF"), ("CMYK", "JPEG"), ("L", "PNG")],
)
def test_a_photo_in_colour_and_in_grey(mode, kind):
    content = saved(Image.fromarray(PHOTO).convert(mode), kind)
    seen = Image.open(io.BytesIO(content))
    assert_array_equal(load_photo(content, colour=True), seen.convert("RGB"))
    assert_array_equal(load_photo(content), seen.convert("L"))


def test_folders_arrays_and_built_in_sets(tinted, orl, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    for i, image in enumerate(tinted.images[:4]):
        Image.fromarray(image).save(folder / f"{i}.png")
    np.save(tmp_path / "a.npy", tinted.images[:4] / 255)
    grey = [Image.fromarray(image).convert("L") for image in tinted.images[:4]]
    for path in (folder, tmp_path / "a.npy"):
        assert_array_equal(load_dataset(path, colour=True).images, tinted.images[:4])
        assert_allclose(load_dataset(path).images, grey, atol=1)
        assert read_hosted(str(path))[0].is_colour
    assert_array_equal(load_dataset("orl", colour=True).images, np.stack([orl.images] * 3, -1))


def test_the_page_aligns_photos_without_lightening_anybody(tmp_path):
    for name, gain in [("light", 1), ("dark", 0.4)]:
        Image.fromarray(to_pixels(PHOTO * gain)).save(tmp_path / f"{name}.png")
    dark, light = read_hosted(str(tmp_path))[0].images
    assert dark.shape == (76, 64, 3)
    assert dark.mean() / light.mean() == pytest.approx(0.4, abs=0.02)


def test_colour_exports_have_version_2_and_come_back(tinted, orl, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for dataset, version in [(orl, 1), (tinted, 2)]:
        (path := tmp_path / snippets.IMAGES_FILE).write_bytes(exports.images_npz(dataset))
        model = np.load(io.BytesIO(exports.model_npz(fit(dataset.images[:5]), 2)))
        assert np.load(path)["format_version"] == model["format_version"] == version
    assert_array_equal((back := load_dataset(path, colour=True)).images, tinted.images)
    assert load_dataset(path).images.shape == (60, 112, 92)
    for write in (snippets.with_pca_core, snippets.with_scikit_learn):
        exec(write(back, 3, 9), {})
    assert len(set(capsys.readouterr().out.splitlines())) == 1


def test_a_photo_takes_the_sets_kind(tinted, orl):
    coloured = np.asarray(portrait())
    for photo in (coloured, coloured[..., 1]):
        assert [align(photo, d).image.shape for d in (orl, tinted)] == [(112, 92), (112, 92, 3)]
    oval = frame_of(tinted).oval()
    usual = np.median(tinted.images[:, oval].mean(axis=1), axis=0)
    assert_allclose(align(coloured, tinted).image[oval].mean(axis=0), usual, atol=3)


@pytest.fixture(scope="module")
def placement():
    return find_faces(PHOTO, 1)[0]


@pytest.mark.slow
@pytest.mark.parametrize("light", [1, 0.3, (1, 0.8, 0.5), (0.6, 0.8, 1)])
@pytest.mark.parametrize("colour", [False, True])
def test_what_is_shown_keeps_the_photos_tone(tinted, placement, light, colour):
    dataset, photo = tinted.as_kind(colour), to_pixels(PHOTO * np.array(light))
    model, frame = fit(dataset.images), frame_of(dataset)
    face = cut(photo, placement, frame)
    weights = model.project(face.matched)

    def lightness(image):
        return rgb2lab(np.asarray(Image.fromarray(image).convert("RGB")))[frame.oval(), 0].mean()

    for k in (0, 10, model.rank):
        rebuilt = face.undone(model.reconstruct(weights[:k]))
        assert abs(lightness(to_pixels(rebuilt)) - lightness(face.shown)) < 3


def test_recognition_in_colour(tinted):
    enrolled = np.arange(60) % 10 < 7
    images, subjects = tinted.images, tinted.labels["subject"]
    recogniser = enrol(images[enrolled], subjects[enrolled])
    assert np.mean(recogniser.identify(images[~enrolled]) == subjects[~enrolled]) > 0.85
    assert (recogniser.identify(images[0]), recogniser.judge(images[0])) == (1, "known")
    assert recogniser.judge(PHOTO[400:, :92]) == "not a face"
