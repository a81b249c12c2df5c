"""Test whole homework: harmless habits, test sets and recognition."""

from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline

from pca_core import diagnose
from tests.pca_core.diagnosis.students import by_qr

pytestmark = pytest.mark.filterwarnings("error", "ignore:self.within_class_std")


def solved(X, mean, k=20):
    V = np.linalg.svd(X - mean, full_matrices=False).Vh[:k]
    W = (X - mean) @ V.T
    return {"mean": mean, "eigenfaces": V, "weights": W, "rebuilt": mean + W @ V}


@pytest.fixture(scope="module")
def work(orl):
    X = orl.images[:100].reshape(100, -1).astype(float)
    right = solved(X, X.mean(axis=0))
    return SimpleNamespace(
        X=X, mean=right["mean"], V=right["eigenfaces"], W=right["weights"], right=right
    )


def words(diagnosis):
    return " ".join(str(diagnosis).split())


@pytest.mark.parametrize("refits", [False, True])
def test_a_mean_in_whole_grey_levels_is_right(work, refits):
    mean = np.floor(work.mean)
    arrays = solved(work.X, mean)
    if not refits:
        W = (work.X - mean) @ work.V.T
        arrays |= {"eigenfaces": work.V, "weights": W, "rebuilt": mean + W @ work.V}
    for given in (arrays, *({name: array} for name, array in arrays.items())):
        assert (diagnosis := diagnose(work.X, **given)).ok, diagnosis


@pytest.mark.parametrize(
    ("arrays", "convention"),
    [
        (lambda w: {"weights": np.pad(w.W, [(0, 0), (0, 10)])}, "left at zero"),
        (
            lambda w: {"eigenfaces": w.V, "weights": np.pad(w.W, [(0, 0), (0, 10)]).T},
            "left at zero",
        ),
        (lambda w: {**w.right, "images": w.X - w.mean}, "centred in place"),
        (lambda w: {**w.right, "mean": np.tile(w.mean, (100, 1))}, "repeated for every image"),
        (lambda w: {"mean": np.tile(w.mean, (100, 1)).T}, "repeated for every image"),
        (
            lambda w: {"weights": -w.W[42], "rebuilt": w.right["rebuilt"][7]},
            "for some of the images",
        ),
        (lambda w: {"rebuilt": w.right["rebuilt"][7].clip(0, 255).astype(np.uint8)}, "rounded"),
    ],
)
def test_harmless_habits(work, arrays, convention):
    diagnosis = diagnose(**{"images": work.X, **arrays(work)})
    assert diagnosis.ok and convention in words(diagnosis), diagnosis


def unfinished(w):
    A = w.X - w.mean
    V = by_qr(A @ A.T, rounds=100)[1].T[:99] @ A
    return {"eigenfaces": V / np.linalg.norm(V, axis=1, keepdims=True)}


def from_bytes(w):
    return (w.X.astype(np.uint8) - w.mean.astype(np.uint8)) @ w.V.T


def wrapped(w):
    rebuilt = solved(w.X, w.mean, k=60)["rebuilt"]
    assert 0 < (rebuilt < -1).mean() < 0.01
    return {"rebuilt": rebuilt.astype(int).astype(np.uint8)}


@pytest.mark.parametrize(
    ("arrays", "mistake", "said"),
    [
        (lambda w: {"mean": w.X.sum(axis=0)}, "wrong-mean", "the sum of the images"),
        (lambda w: {"mean": w.X.sum(axis=0) / 99}, "wrong-mean", "over n − 1"),
        (
            lambda w: {"eigenfaces": (w.V - w.V.min()) / np.ptp(w.V)},
            "display-scaled",
            "from 0 to 1",
        ),
        (
            lambda w: {
                "eigenfaces": [(255 * (v - v.min()) / np.ptp(v)).astype(np.uint8) for v in w.V]
            },
            "display-scaled",
            "from 0 to 255",
        ),
        (lambda w: {"eigenfaces": w.V[3:]}, "skipped-leading", "should be number 4"),
        (lambda w: {"weights": w.W[:, 3:]}, "skipped-leading", "should be number 4"),
        (lambda w: {"variances": w.W.var(axis=0)[3:]}, "skipped-leading", "should be number 4"),
        (unfinished, "not-converged", "a cosine of 0."),
        (
            lambda w: {"eigenfaces": w.V, "weights": from_bytes(w)},
            "uint8-overflow",
            "astype(float)",
        ),
        (lambda w: {"weights": from_bytes(w)[3]}, "uint8-overflow", "astype(float)"),
        (wrapped, "uint8-overflow", "np.clip"),
        (lambda w: {"weights": w.X[3] @ w.V.T}, "weights-not-centred", "without the mean"),
        (lambda w: {"rebuilt": w.W[3] @ w.V}, "mean-not-added", "differences from the mean"),
    ],
)
def test_a_slip_is_named(work, arrays, mistake, said):
    diagnosis = diagnose(work.X, **arrays(work))
    assert diagnosis.mistakes == (mistake,) and said in words(diagnosis), diagnosis
    assert mistake not in diagnosis.verdict


def test_an_odd_array_does_not_stop_the_others(work):
    diagnosis = diagnose(work.X, mean=np.ones(7), eigenfaces=2 * work.V, variances="none")
    assert diagnosis.mistakes == ("unexplained", "not-unit-length", "unexplained")


def test_a_mean_beside_centred_images_is_not_taken_on_trust(work):
    diagnosis = diagnose(work.X - work.mean, mean=work.mean * 1.1, eigenfaces=work.V)
    assert diagnosis.verdict.startswith("Your eigenfaces are right. Not judged: mean,")


@pytest.fixture(scope="module")
def course(orl):
    X = orl.images[:200, ::2, ::2].reshape(200, -1).astype(float)
    is_test = np.arange(200) % 10 > 3
    train, test, who = X[~is_test], X[is_test], orl.labels["subject"][:200][~is_test]
    return SimpleNamespace(
        train=train, test=test, who=who, pca=PCA(25, svd_solver="full").fit(train)
    )


@pytest.mark.parametrize("turned", [False, True])
def test_the_weights_and_reconstructions_of_a_test_set(course, turned):
    pca, test = course.pca, course.test

    def judged(**arrays):
        given = {"images": course.train, "test_images": test, **arrays}
        return diagnose(**{name: array.T if turned else array for name, array in given.items()})

    W = pca.transform(test)
    for own in ({}, {"eigenfaces": pca.components_}):
        diagnosis = judged(**own, weights=W, rebuilt=pca.inverse_transform(W))
        assert diagnosis.ok and "weights: right, for the test set" in str(diagnosis), diagnosis
        assert judged(**own, weights=W - W.mean(axis=0)).mistakes == ("test-own-mean",)
        assert judged(**own, weights=W[::-1]).mistakes == ("unexplained",)
    rebuilt = test.mean(axis=0) + (W - W.mean(axis=0)) @ pca.components_
    assert judged(rebuilt=rebuilt).mistakes == ("test-own-mean",)

    leaky = PCA(25, svd_solver="full").fit(everybody := np.vstack([course.train, test]))
    for arrays in (
        {"mean": leaky.mean_},
        {"eigenfaces": leaky.components_},
        {"weights": leaky.transform(test)},
    ):
        assert judged(**arrays).mistakes == ("test-in-fit",)
    assert judged(images=everybody, mean=leaky.mean_).mistakes == ("test-in-fit",)


@pytest.mark.parametrize(
    ("steps", "rule"),
    [
        ([KNeighborsClassifier(1)], "the nearest neighbour by Euclidean distance, on 25 weights"),
        ([KNeighborsClassifier(1, metric="cosine")], "by cosine distance"),
        ([KNeighborsClassifier(3, metric="manhattan")], "the 3 nearest neighbours by Manhattan"),
        ([NearestCentroid()], "the nearest person’s mean"),
        ([LinearDiscriminantAnalysis(), KNeighborsClassifier(1)], "Fisherfaces from 25"),
    ],
)
def test_the_rule_that_gives_the_names_is_told(course, steps, rule):
    names = make_pipeline(course.pca, *steps).fit(course.train, course.who).predict(course.test)
    given = {"test_images": course.test, "subjects": course.who, "predicted": names}
    diagnosis = diagnose(course.train, eigenfaces=course.pca.components_, **given)
    assert diagnosis.ok and rule in words(diagnosis), diagnosis
    assert diagnose(course.train, **given).ok


def test_names_that_no_rule_gives_are_set_beside_the_closest(course):
    pipeline = make_pipeline(course.pca, KNeighborsClassifier(1)).fit(course.train, course.who)
    names = pipeline.predict(course.test)
    due, names[[5, 70]] = names[5], 20
    diagnosis = diagnose(
        course.train, test_images=course.test, subjects=course.who, predicted=names
    )
    assert diagnosis.mistakes == ("unexplained",)
    assert (
        f"for 2 of the 120 images. Counting from 0, it says that image 5 is {due}, not 20"
        in words(diagnosis)
    )


def test_without_a_test_set_a_photo_is_not_its_own_neighbour(course):
    W = course.pca.transform(course.train)
    others = course.who[KNeighborsClassifier(1).fit(W, course.who).kneighbors()[1][:, 0]]
    given = {"weights": W, "subjects": course.who}
    assert diagnose(course.train, **given, predicted=others).ok
    assert diagnose(course.train, **given, predicted=course.who).mistakes == ("matched-itself",)
