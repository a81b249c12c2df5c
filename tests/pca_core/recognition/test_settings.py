"""The textbook's settings agree with scikit-learn, in `enrol` and the bench."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix, pairwise_distances, top_k_accuracy_score
from sklearn.neighbors import KNeighborsClassifier

from pages.recognise.bench_code import code_for
from pca_core import Dataset, InputError, enrol, load_dataset, train_test
from pca_core.images.resize import shrink_pixels
from pca_core.recognition import experiments, splits
from pca_core.recognition.demonstration import demonstration
from pca_core.recognition.experiments import Experiment
from pca_core.recognition.matching import Method
from pca_core.recognition.splits import SplitRule

K = 30
METHODS = [
    Method(),
    Method("manhattan"),
    Method("cosine", skip=3),
    Method(skip=7, neighbours=3),
    Method("manhattan", neighbours=2, whiten=True),
    Method(fisher=True),
    Method("cosine", skip=2, neighbours=5, fisher=True),
]


@pytest.fixture(scope="module")
def faces(orl):
    return Dataset("small", shrink_pixels(orl.images, (28, 23)), orl.labels)


def by_scikit_learn(faces, method):
    """Return the points of both sides, and the principal components that they are made of."""
    train, test = train_test(faces)
    rows = faces.images.reshape(400, -1).astype(float)
    pca = PCA(method.skip + K, whiten=method.whiten, svd_solver="full").fit(rows[train])
    points = pca.transform(rows)[:, method.skip :]
    scalings = None
    if method.fisher:
        lda = LinearDiscriminantAnalysis().fit(points[train], faces.labels["subject"][train])
        points, scalings = lda.transform(points), lda.scalings_.T @ pca.components_[method.skip :]
    return points[train], points[test], scalings


@pytest.mark.parametrize("method", METHODS, ids=str)
def test_names_confusion_and_ranks_are_scikit_learns(faces, method):
    (train, test), who = train_test(faces), faces.labels["subject"]
    enrolled, tested, fisherfaces = by_scikit_learn(faces, method)
    classifier = KNeighborsClassifier(method.neighbours, metric=method.distance)
    names = classifier.fit(enrolled, who[train]).predict(tested)

    settings = {name: value for name, value in vars(method).items() if name != "fisher"}
    kind = "fisherfaces" if method.fisher else "eigenfaces"
    recogniser = enrol(faces.images[train], who[train], K, kind, **settings)
    assert_array_equal(recogniser.identify(faces.images[test]), names)
    places, distances = recogniser.nearest(faces.images[test], 3)
    assert_array_equal(places, classifier.kneighbors(tested, 3)[1])
    if not method.fisher:  # whose scale is free
        assert_allclose(distances, classifier.kneighbors(tested, 3)[0], rtol=1e-6)
    assert np.mean(recogniser.judge(faces.images[test]) == "known") > 0.4

    outcome = experiments.outcome(faces, experiment := Experiment(method=method), K)
    assert_array_equal(outcome.confusion, confusion_matrix(who[test], names))
    apart = pairwise_distances(tested, enrolled, method.distance).reshape(200, 40, 5).min(axis=2)
    ranks = [top_k_accuracy_score(who[test], -apart, k=rank) for rank in (1, 2, 5)]
    assert_allclose(outcome.within_rank[[0, 1, 4]], ranks)
    if method.fisher:
        ours = experiments.fisherfaces(faces, experiment, K)
        assert all(
            abs(np.corrcoef(a.ravel(), b)[0, 1]) > 0.9999
            for a, b in zip(ours[:6], fisherfaces, strict=False)
        )


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"distance": "l3"}, "distance is 'l3'"),
        ({"skip": -1}, "skip is -1"),
        ({"skip": 19}, "only 19 eigenfaces"),
        ({"neighbours": 21}, "only 20 images"),
        ({"method": "within-person", "skip": 3}, "distance of its own"),
    ],
)
def test_a_setting_that_cannot_be_used(faces, settings, message):
    with pytest.raises(InputError, match=message):
        enrol(faces.images[:20], faces.labels["subject"][:20], **settings)


@pytest.mark.slow
@pytest.mark.parametrize(
    "experiment",
    [
        Experiment(SplitRule("random"), Method("manhattan", 4, 3, whiten=True)),
        Experiment(SplitRule("lighting"), Method(fisher=True)),
        Experiment(SplitRule("lighting", "left", "right"), Method("cosine"), leak=True),
    ],
)
def test_the_benchs_code_repeats_its_result(experiment):
    relit = load_dataset("orl-relit")
    exec(code_for(relit, experiment, 20), scope := {})
    assert scope["accuracy"] == pytest.approx(experiments.curves(relit, experiment)[:, 19].mean())


def test_a_split_by_a_label(faces):
    labels = {"part": np.tile(["test"] * 3 + ["train"] * 7, 40), "half": np.arange(400) // 200}
    parted = replace(faces, labels={**faces.labels, **labels})
    assert splits.label_values(parted) == {"part": ["train", "test"]}
    train, test = train_test(parted, "part", train="train")
    assert_array_equal([train, test], [labels["part"] == "train", labels["part"] == "test"])
    with pytest.raises(InputError, match="No test photo shows a person of the training set"):
        train_test(parted, "half", train=0)


@pytest.mark.slow
def test_bands_of_lighting_angle(data_file):
    data_file("CroppedYale.zip")
    train, test = train_test(load_dataset("yale-b"), "angle", train="0–12°", test="25–50°")
    assert (train.sum(), test.sum()) == (263, 380)


def test_photos_without_a_name_are_not_one_person(faces):
    who = np.where(np.arange(400) % 10 == 9, "(no name)", faces.labels["subject"].astype(str))
    partly = replace(faces, labels={"subject": who})
    shown = demonstration(partly)
    used = [*shown.enrolled, *shown.tested, *shown.strangers]
    used += [
        i
        for by in ("photo", "random")
        for side in train_test(partly, by)
        for i in np.flatnonzero(side)
    ]
    assert "(no name)" not in who[used]
