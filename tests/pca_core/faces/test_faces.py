import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from skimage import data
from sklearn.datasets import load_sample_images

from pca_core import Dataset, InputError, NoFaceError, align, enrol, fit, load_dataset, load_photo
from pca_core.faces import finder
from pca_core.faces.alignment import frame_of
from pca_core.faces.detector import Detection
from pca_core.faces.finder import find_faces
from pca_core.faces.scene import paste
from pca_core.images.placement import Frame, Placement, warp, whole
from pca_core.images.sheets import to_sheet
from pca_core.images.tone import crop, unaligned
from pca_core.importing.loading import read_hosted
from tests.pictures import ASTRONAUT_FACE, astronaut, group_photo, turned_phone_photo

PHOTO = np.asarray(astronaut().convert("L"))


@pytest.fixture(scope="module")
def aligned():
    return load_dataset("orl-aligned")


@pytest.fixture(scope="module")
def face():
    return find_faces(PHOTO)[0]


def test_warping_agrees_with_slicing_turning_and_averaging():
    image = PHOTO[:60, :40]
    assert_allclose(warp(PHOTO, Placement(20, 30, 40), Frame((60, 40), whole(image))), image)
    assert_allclose(
        warp(image, whole(image), Frame((40, 60), Placement(30, 20, 40, 90))), np.rot90(image, -1)
    )
    quarter = image.reshape(15, 4, 10, 4).mean(axis=(1, 3))
    assert_allclose(warp(image, whole(image), Frame((15, 10), whole(quarter))), quarter)


def test_the_crop_is_the_warped_photo_with_one_gain_and_offset(aligned, face):
    frame = frame_of(aligned)
    warped, toned = warp(PHOTO, face, frame).ravel(), crop(PHOTO, face, frame).ravel()
    unclipped = (toned > 0) & (toned < 255)
    line = np.polyfit(warped[unclipped], toned[unclipped], 1)
    assert_allclose(np.polyval(line, warped).clip(0, 255), toned, atol=0.6)
    assert toned.std() == pytest.approx(np.median(aligned.images.std(axis=(1, 2))), rel=0.1)


@pytest.mark.slow
def test_orl_aligned_is_orl_and_then_its_mirror_images(aligned, orl):
    assert aligned.images.shape == (800, 76, 64)
    assert np.array_equal(aligned.images[400:], aligned.images[:400, :, ::-1])
    assert aligned.labels["subject"].tolist() == 2 * orl.labels["subject"].tolist()
    again = [align(orl.images[i], aligned).image for i in range(0, 400, 40)]
    assert np.median(np.abs(again - aligned.images[:400:40].astype(float)).mean(axis=(1, 2))) < 6


@pytest.mark.slow
@pytest.mark.parametrize(
    ("width", "angle"), [(400, 0), (700, 14), (900, -25), (600, 45), (600, 90)]
)
def test_a_planted_move_zoom_and_turn_is_undone(aligned, face, width, angle):
    target = Placement(520, 480, width, angle)
    expected = face.carried(whole(PHOTO), target)
    scene = paste(PHOTO, target, (900, 1200))
    result = align(scene, aligned)
    assert abs(complex(*result.centre) - expected.centre) < 0.04 * expected.width
    unmoved = crop(PHOTO, face, frame_of(aligned))
    assert np.corrcoef(result.image.ravel(), unmoved.ravel())[0, 1] > 0.93


@pytest.mark.slow
def test_alignment_more_than_halves_a_strangers_error(aligned):
    photo, model = load_photo(turned_phone_photo()), fit(aligned.images)
    images = np.array([align(photo, aligned).image, unaligned(photo, frame_of(aligned)).shown])
    errors = np.abs(images - model.reconstruct(model.project(images, 100))).mean(axis=(1, 2))
    assert 2 * errors[0] < errors[1]


def test_several_faces_come_largest_first(orl, aligned):
    photo, places = group_photo(orl)
    assert_allclose([(face.x, face.y) for face in find_faces(photo)], places, atol=25)
    assert_allclose(align(photo, aligned).centre, places[0], atol=25)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["orl", "orl-relit", "yale"])
def test_a_photo_goes_into_any_sets_frame(name, request):
    dataset = request.getfixturevalue("yale") if name == "yale" else load_dataset(name)
    result = align(PHOTO, dataset)
    assert (result.image.shape, result.image.dtype) == (dataset.images.shape[1:], np.uint8)
    assert_allclose(result.centre, ASTRONAUT_FACE, atol=10)
    some = dataset.images[:: len(dataset.images) // 12]
    usual = np.median([(f.x, f.y, f.width) for i in some for f in find_faces(i, 1)], 0)
    face = find_faces(result.image)[0]
    assert_allclose((face.x, face.y, face.width), usual, atol=0.1 * face.width)


@pytest.mark.slow
def test_a_bright_face_on_black_and_a_dim_one_beside_a_lamp_are_found(orl):
    on_black = np.pad(orl.images[0], 50)
    beside_a_lamp = on_black // 10
    beside_a_lamp[:20, :20] = 255
    assert find_faces(on_black) and find_faces(beside_a_lamp)


@pytest.mark.slow
def test_pictures_without_a_face(aligned):
    things = [*load_sample_images().images, data.coffee(), data.rocket(), data.chelsea()]
    blanks = [np.zeros((300, 400)), np.ones((1, 1)), np.ones((2, 3000))]
    for photo in [*(Image.fromarray(thing).convert("L") for thing in things), *blanks]:
        with pytest.raises(NoFaceError, match="No face"):
            align(photo, aligned)


def test_what_cannot_be_aligned(aligned):
    with pytest.raises(InputError, match=r"\(512, 512, 2\).*one image"):
        align(data.astronaut()[..., :2], aligned)
    noise = np.random.default_rng(0).integers(0, 255, (5, 28, 28), np.uint8)
    with pytest.raises(InputError, match="do not look like faces"):
        align(PHOTO, Dataset("noise", noise, {}))


@pytest.mark.parametrize("darker", [8, 16])
def test_a_face_is_found_in_a_very_dark_photo(aligned, darker):
    assert align(PHOTO // darker, aligned).centre == pytest.approx(ASTRONAUT_FACE, abs=8)


@pytest.mark.slow
@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_sideways_photo_is_not_cropped_to_a_weak_upright_find(orl, quarters, monkeypatch):
    sideways = np.ascontiguousarray(np.rot90(group_photo(orl)[0][:, 300:650], quarters))
    detect, clutter = finder.detect, Detection(Placement(175, 175, 200), votes=40)
    monkeypatch.setattr(
        finder, "detect", lambda p, side, *a: [clutter] if side == 480 else detect(p, side, *a)
    )
    monkeypatch.setattr(finder, "WORST_MISFIT", 1.0)
    assert (find_faces(sideways, 1)[0].angle + 90 * quarters + 180) % 360 == pytest.approx(
        180, abs=12
    )


def test_the_largest_of_a_group_is_found_though_tilted(orl, aligned):
    photo = Image.fromarray(group_photo(orl)[0])
    large = Image.fromarray(orl.images[25]).resize((258, 314))
    photo.paste(large.rotate(27, Image.Resampling.BILINEAR, expand=True, fillcolor=150), (273, 40))
    assert align(photo, aligned).centre[0] == pytest.approx(460, abs=30)
    assert [face.width > 170 for face in find_faces(np.asarray(photo))] == [True, False, False]


@pytest.mark.slow
def test_a_crowd_is_not_cut_at_twelve(orl):
    assert len(find_faces(to_sheet(orl.images[:200:10], 5))) >= 18


def test_values_from_0_to_1_are_not_blamed_on_the_light(aligned):
    with pytest.raises(InputError, match="from 0 to 1, but grey levels run from 0 to 255"):
        align(PHOTO / 255, aligned)


@pytest.mark.slow
def test_a_side_past_opencvs_limit(aligned, tmp_path):
    strips = np.random.default_rng(0).integers(0, 255, (3, 2, 40_000), np.uint8)
    with pytest.raises(NoFaceError):
        align(strips[0], aligned)
    assert enrol(strips, [1, 2, 3]).identify(strips).tolist() == [1, 2, 3]
    np.save(tmp_path / "a.npy", strips)
    assert len(read_hosted(str(tmp_path / "a.npy"))[0].images) == 3
