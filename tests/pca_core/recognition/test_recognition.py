import tracemalloc

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from pca_core import Dataset, InputError, enrol, load_dataset, pca
from pca_core.datasets.twins import twins_in
from pca_core.recognition import bench, experiments, splits
from pca_core.recognition.demonstration import demonstration
from pca_core.recognition.experiments import Experiment
from pca_core.recognition.matching import Method
from pca_core.recognition.splits import SplitRule
from studies.open_set import (
    GALLERIES,
    gallery_rates,
    open_set_rates,
    other_things,
    stranger_choices,
)

FIRST_FIVE = np.arange(400) % 10 < 5


@pytest.fixture(scope="module")
def recogniser(orl):
    return enrol(orl.images[FIRST_FIVE], orl.labels["subject"][FIRST_FIVE])


def correct(dataset, split, method, k=50):
    trial = bench.trial(dataset.images, dataset.labels["subject"], split)
    return round(trial.accuracy(method, k) * split.tested.sum())


def test_the_defaults_name_181_of_200(orl, recogniser):
    names = recogniser.identify(orl.images[~FIRST_FIVE])
    assert (names == orl.labels["subject"][~FIRST_FIVE]).sum() == 181


def test_one_image_gives_one_answer(orl, recogniser):
    assert (recogniser.identify(orl.images[10]), recogniser.judge(orl.images[10])) == (2, "known")
    assert recogniser.judge(orl.images[:0]).shape == (0,)


@pytest.mark.slow
@pytest.mark.parametrize("choice", [0, 1, 2])
def test_the_three_answers_meet_their_targets(orl, choice):
    rates = open_set_rates(orl, stranger_choices()[choice], other_things())
    assert (np.array(rates) >= [0.7, 0.6, 0.9, 0.9]).all(), rates


def test_blank_and_smooth_pictures_are_not_faces_but_a_dim_face_is(orl, recogniser):
    slope = np.linspace(0, 255, 92) * np.ones((112, 1))
    plain = [np.full((112, 92), level) for level in (0, 77.7, 255)]
    assert set(recogniser.judge([slope, *plain])) == {"not a face"}
    assert recogniser.judge(orl.images[7] * 0.2 + 10) != "not a face"


@pytest.mark.parametrize("photos", [[0, 10], [0, 10, 20, 30], [0, 1, 2], [0, 0, 1, 10]])
def test_few_photos_or_one_person_can_be_enrolled(orl, photos):
    names = [f"person {photo // 10}" for photo in photos]
    few = enrol(orl.images[photos], names)
    assert few.identify(orl.images[photos]).tolist() == names
    assert set(few.judge(orl.images[photos])) == {"known"}


def test_twins_do_not_tighten_the_threshold(orl, recogniser):
    images, subjects = orl.images[FIRST_FIVE], orl.labels["subject"][FIRST_FIVE]
    doubled = enrol(np.tile(images, (2, 1, 1)), np.tile(subjects, 2))
    assert doubled.known_within == pytest.approx(recogniser.known_within, abs=0.005)


@pytest.mark.parametrize(
    ("subjects", "k", "cause"), [([1, 2], 5, "3 images"), ([1, 2, 3], 0, "k is 0")]
)
def test_bad_arguments_are_explained(orl, subjects, k, cause):
    with pytest.raises(InputError, match=cause):
        enrol(orl.images[:3], subjects, k)


@pytest.mark.parametrize(
    ("method", "expected"),
    [(Method(), 177), (Method("cosine"), 181), (Method(whiten=True), 164)],
)
def test_orl_by_photo(orl, method, expected):
    assert (splits.by_photo(orl).enrolled == FIRST_FIVE).all()
    assert experiments.curves(orl, Experiment(SplitRule("photo"), method))[
        0, 49
    ] * 200 == pytest.approx(expected)
    assert (
        len(experiments.outcome(orl, Experiment(SplitRule("photo"), method), 50).mistakes)
        == 200 - expected
    )


@pytest.mark.slow
def test_fisherfaces_and_raw_pixels_agree_with_scikit_learn(orl):
    rows, subjects = orl.images.reshape(400, -1).astype(float), orl.labels["subject"]

    def score(*steps):
        pipeline = make_pipeline(*steps, KNeighborsClassifier(1))
        pipeline.fit(rows[FIRST_FIVE], subjects[FIRST_FIVE])
        return pipeline.score(rows[~FIRST_FIVE], subjects[~FIRST_FIVE])

    fisher = score(PCA(60, svd_solver="full"), LinearDiscriminantAnalysis())
    assert (
        experiments.curves(orl, Experiment(SplitRule("photo"), Method(fisher=True)))[0, 59]
        == fisher
    )
    assert experiments.pixel_accuracies(orl, SplitRule("photo")) == [score()]


@pytest.mark.slow
def test_olivetti_at_random(data_file):
    data_file("olivettifaces.mat")
    faces = load_dataset("olivetti")
    counts = [correct(faces, splits.at_random(faces, s), Method(whiten=True)) for s in range(20)]
    assert (np.mean(counts), min(counts), max(counts)) == (pytest.approx(92.6, abs=0.06), 86, 96)


@pytest.mark.slow
def test_yale_b_by_lighting(data_file):
    data_file("CroppedYale.zip")
    faces = load_dataset("yale-b")
    split = splits.by_lighting(faces)
    assert (split.enrolled.sum(), split.tested.sum()) == (263, 380)
    shares = [correct(faces, split, Method(skip=skip)) / 380 for skip in (0, 3)]
    assert shares == pytest.approx([0.358, 0.874], abs=0.0006)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "distinct"), [("orl-aligned", 400), ("yale", 156)])
def test_twins_never_straddle_a_split(name, distinct, request):
    faces = request.getfixturevalue("yale") if name == "yale" else load_dataset(name)
    twins, shown = twins_in(faces), demonstration(faces)
    assert len(set(twins)) == distinct
    kinds = ["photo", "random", "lighting"] if splits.has_lighting(faces) else ["photo", "random"]
    for kind in kinds:
        for split in experiments.splits_of(faces, SplitRule(kind)):
            assert split.tested.any()
            assert not set(twins[split.enrolled]) & set(twins[split.tested])
    assert not set(twins[shown.enrolled]) & {*twins[shown.tested], *twins[shown.strangers]}


def test_each_split_is_fitted_once_on_its_enrolled_photos(orl, monkeypatch):
    few, fits, real_fit = orl.subset(np.arange(400) < 80), [], pca.fit
    monkeypatch.setattr(pca, "fit", lambda images: fits.append(len(images)) or real_fit(images))
    for method in (Method(), Method("manhattan", 3, 3, whiten=True, fisher=True)):
        experiments.curves(few, Experiment(SplitRule("random"), method))
        experiments.outcome(few, Experiment(SplitRule("random"), method), 7)
    assert fits == [60] * 5
    experiments.curves(few, Experiment(SplitRule("random"), Method(), leak=True))
    assert fits[5:] == [80]


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({}, "does not say who"),
        ({"subject": [1] * 4}, "one person"),
        ({"subject": range(4)}, "second"),
    ],
)
@pytest.mark.parametrize("kind", ["photo", "random"])
def test_a_set_that_cannot_be_tested_says_what_is_missing(orl, labels, cause, kind):
    with pytest.raises(InputError, match=cause):
        experiments.curves(
            Dataset("few", orl.images[:4], labels), Experiment(SplitRule(kind), Method())
        )


@pytest.mark.slow
@pytest.mark.parametrize(("people", "photos"), GALLERIES)
def test_a_small_gallery_refuses_strangers_and_knows_its_own(orl, people, photos):
    known, refused = gallery_rates(orl, people, photos, step=5)
    assert refused >= (0.75 if photos > 1 else 0.7)
    assert known >= (0.65 if photos > 1 else 0.5)


@pytest.mark.slow
@pytest.mark.parametrize("people", [2, 3, 5])
def test_one_photo_each_of_a_few_people_lets_few_strangers_pass(orl, people):
    known, refused = gallery_rates(orl, people, photos=1, step=5)
    assert refused >= 0.8 and known > 2 * (1 - refused)


@pytest.mark.slow
def test_one_person_alone_is_told_from_most_strangers(orl):
    known, refused = gallery_rates(orl, 1, 5, step=5)
    assert refused >= 0.75 and known > 2 * (1 - refused)


def test_probes_on_another_scale_are_refused_with_both_ranges(orl, recogniser):
    for ask in (recogniser.judge, recogniser.identify):
        with pytest.raises(InputError, match=r"from 0\.\d+ to 0\.9\d+.*from \d+ to 2\d\d"):
            ask(orl.images[:3] / 255)
    scaled = enrol(orl.images[:20] / 255, orl.labels["subject"][:20])
    assert scaled.judge(orl.images[0] / 255) == "known"
    with pytest.raises(InputError, match="enrolled photos run from"):
        scaled.judge(orl.images[0])


@pytest.mark.parametrize("subjects", [["a", None, "b"], [1, 2, None], [1.0, np.nan, 2.0]])
def test_a_missing_subject_is_explained(orl, subjects):
    with pytest.raises(InputError, match=r"None|nan"):
        enrol(orl.images[:3], subjects)


def test_fisherfaces_stop_before_they_plunge(yale):
    curve = experiments.curves(yale, Experiment(SplitRule("photo"), Method(fisher=True)))[0]
    assert 50 <= len(curve) < 67
    assert curve[20:].min() > 0.7


@pytest.mark.slow
def test_a_large_bench_is_sampled_and_never_holds_every_pair():
    rng, subjects = np.random.default_rng(0), np.arange(70_000) % 10
    images = rng.integers(0, 200, (10, 2, 3))[subjects] + rng.integers(0, 20, (70_000, 2, 3))
    large = Dataset("large", images.astype(np.uint8), {"subject": subjects})
    tracemalloc.start()
    scores = [experiments.curves(large, Experiment(SplitRule("photo"), Method()))[0, -1]]
    scores += [*experiments.pixel_accuracies(large, SplitRule("photo"))]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores == [1, 1] and peak < 100 * 2**20
    assert experiments.splits_of(large, SplitRule("photo"))[0].is_thinned


def test_lighting_with_an_azimuth_and_no_elevation(orl):
    labels = {"subject": [1, 1, 2, 2], "azimuth": [0, 40] * 2, "lighting": ["front", "left"] * 2}
    split = splits.by_lighting(Dataset("few", orl.images[:4], labels))
    assert split.enrolled.tolist() == [True, False] * 2
