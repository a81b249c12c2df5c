import numpy as np
import pytest

from pca_core import InputError, enrol, load_dataset
from pca_core.recognition.demonstration import demonstration
from studies import within_person as measured

METHOD = "within-person"
FIRST_FIVE = np.arange(400) % 10 < 5


@pytest.fixture(scope="module")
def strong(orl):
    return enrol(orl.images[FIRST_FIVE], orl.labels["subject"][FIRST_FIVE], method=METHOD)


@pytest.mark.slow
def test_it_names_192_of_200_and_knows_a_mirror_image(orl, strong):
    names = strong.identify(orl.images[~FIRST_FIVE])
    assert np.sum(names == orl.labels["subject"][~FIRST_FIVE]) >= 192
    places, distances = strong.nearest(orl.images[12, :, ::-1], 3)
    assert places[0] == 7 and distances[0] < 1e-5 < distances[1] <= distances[2]
    assert strong.judge(np.full((112, 92), 90, np.uint8)) == "not a face"
    assert strong.judge(orl.images[:0]).shape == (0,)


@pytest.mark.slow
def test_each_step_helps_and_the_last_meets_its_target(orl):
    rates = measured.open_set(orl)
    assert (np.diff(rates.mean(axis=1)) > 0).all()
    assert rates[-1].mean() >= 0.9 and rates[-1].min() >= 0.87


@pytest.fixture(scope="module")
def aligned():
    return load_dataset("orl-aligned")


@pytest.mark.slow
def test_a_visitor_from_yale_is_known_and_the_next_one_is_not(yale, aligned):
    crops, names = measured.cropped(yale.images, aligned), yale.labels["subject"]
    normal = np.argwhere(yale.labels["condition"] == "normal")
    for draws in (normal, measured.at_random(names, photos=3, times=3)):
        known, passed = measured.as_visitor(measured.on_the_page(aligned), crops, names, draws)
        assert known >= 0.6 and passed <= 0.05
    draws = measured.at_random(names, photos=3, times=1)[::3]
    known, passed = measured.as_visitor(measured.through_enrol(aligned), crops, names, draws)
    assert known >= 0.6 and passed <= 0.05


@pytest.mark.slow
def test_a_visitor_from_london_is_known_and_the_next_one_is_not(aligned, data_file):
    files = (data_file(f"{kind}_front.zip") for kind in ("neutral", "smiling"))
    photos = [photo for file in files for photo in measured.london_photos(file)]
    trial = measured.cropped(photos, aligned), np.tile(range(102), 2), np.arange(102)[:, None]
    known, passed = measured.as_visitor(measured.on_the_page(aligned), *trial)
    assert known >= 0.8 and passed <= 0.05


@pytest.mark.slow
def test_the_pages_own_split_lets_few_strangers_pass(orl):
    shown = demonstration(orl)
    assert np.mean(shown.steps[-1].judge(orl.images[shown.strangers]) == "known") <= 0.2


def test_whitening_discounts_a_planted_light_that_misleads_eigenfaces():
    random = np.random.default_rng(0)
    faces, light = random.normal(0, 4, (10, 1, 12, 12)), np.linspace(-1, 1, 12)[:, None]
    images = 128 + faces + random.normal(0, 60, (10, 6, 1, 1)) * light
    gallery, probes = (part.reshape(-1, 12, 12) for part in (images[:, :2], images[:, 2:]))
    right = [
        np.mean(
            enrol(gallery, np.repeat(range(10), 2), method=method).identify(probes)
            == np.repeat(range(10), 4)
        )
        for method in ("eigenfaces", METHOD)
    ]
    assert right[0] < 0.8 and right[1] > 0.95


@pytest.mark.slow
@pytest.mark.parametrize(("people", "photos"), [(1, 5), (2, 1), (2, 5), (5, 5), (8, 1), (9, 2)])
def test_small_galleries_know_their_photos_and_refuse_most_strangers(orl, people, photos):
    inside = (orl.labels["subject"] <= people) & (np.arange(400) % 10 < photos)
    recogniser = enrol(orl.images[inside], orl.labels["subject"][inside], method=METHOD)
    assert measured.is_named(recogniser, orl.images[inside], orl.labels["subject"][inside]).all()
    assert np.mean(recogniser.judge(orl.images[200:]) != "known") > 0.7


def test_colour(tinted):
    images, subjects, first = tinted.images, tinted.labels["subject"], FIRST_FIVE[:60]
    recogniser = enrol(images[first], subjects[first], method=METHOD)
    assert np.mean(recogniser.identify(images[~first]) == subjects[~first]) > 0.9


def test_another_method_is_refused(orl):
    with pytest.raises(InputError, match="Choose 'eigenfaces' or 'fisherfaces' or 'within-person'"):
        enrol(orl.images[:4], [1, 1, 2, 2], method="fisher")
