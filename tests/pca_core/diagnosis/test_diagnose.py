import itertools
import re
import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA, IncrementalPCA, TruncatedSVD
from sklearn.preprocessing import StandardScaler

from pca_core import InputError, diagnose, fit, load_dataset
from pca_core.diagnosis.mistakes import MISTAKES
from pca_core.images.resize import shrink_pixels
from pca_core.lesson.chapters import CHAPTERS
from pca_core.runtime.paths import APP_FOLDER
from tests.pca_core.diagnosis.students import NAMES, homework, only

pytestmark = pytest.mark.filterwarnings("error", "ignore::PendingDeprecationWarning")
ROUNDS = 12
MADE = [name for name, mistake in MISTAKES.items() if mistake.ways and name != "not-converged"]
# The arrays in which a mistake shows, if they are all that is given.
SHOWS_IN = {
    "gram-vectors": ["eigenfaces"],
    "rows-for-columns": ["eigenfaces"],
    "not-unit-length": ["eigenfaces", "weights"],
    "noise-vector": ["eigenfaces"],
    "wrong-variances": ["variances"],
    "weights-not-centred": ["weights", "rebuilt"],
    "mean-not-added": ["rebuilt"],
}


@pytest.fixture(scope="module")
def sets(orl, tinted):
    faces = shrink_pixels(orl.images[:60], (28, 23))
    return {
        "faces": faces,
        "twins": faces[[*range(50), 3, 17]],
        "colour": shrink_pixels(tinted.images[:40], (20, 16)),
        "digits": load_dataset("digits").images[:200],
    }


@pytest.fixture(scope="module")
def listing():
    return runpy.run_path(APP_FOLDER / "examples/plain_numpy.py")


def some_of(random, arguments, needed=()):
    names = {name for name in NAMES if random.random() < 0.5} | {random.choice(needed or NAMES)}
    return only(arguments, names)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["faces", "twins", "colour", "digits"])
def test_no_mix_of_conventions_raises_an_alarm(name, sets):
    random = np.random.default_rng(0)
    for _ in range(4 * ROUNDS):
        arguments = homework(sets[name], random)
        for given in (arguments, some_of(random, arguments)):
            assert (diagnosis := diagnose(**given)).ok, diagnosis


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MADE)
def test_each_mistake_is_named_and_no_other(mistake, sets):
    random = np.random.default_rng(1)
    named = []
    for name, images in sets.items():
        if name == "digits" and mistake == "noise-vector":
            continue
        for _ in range(ROUNDS // 2):
            arguments = homework(images, random, [mistake])
            for given in (
                arguments,
                some_of(random, arguments, SHOWS_IN.get(mistake, ["eigenfaces"])),
            ):
                mistakes = diagnose(**given).mistakes
                assert set(mistakes) <= {mistake, "unexplained"}, (
                    name,
                    list(given),
                    diagnose(**given),
                )
                named.append(mistakes == (mistake,))
    assert np.mean(named) >= 0.95


@pytest.mark.slow
def test_of_two_mistakes_the_later_is_never_named_first(sets):
    random = np.random.default_rng(2)
    for pair in itertools.combinations(MADE, 2):
        if pair == ("not-unit-length", "display-scaled"):
            continue  # stretching leaves no trace of the length
        diagnosis = diagnose(**homework(sets["faces"], random, pair))
        assert diagnosis.mistakes[0] in (pair[0], "unexplained"), (pair, diagnosis)
        assert set(diagnosis.mistakes) <= {*pair, "unexplained"}, (pair, diagnosis)


@pytest.mark.parametrize(
    ("name", "solver"),
    [
        ("orl", PCA(150, svd_solver="randomized", random_state=0)),
        ("orl", PCA(5, svd_solver="randomized", random_state=0)),
        ("faces", PCA()),
        ("twins", PCA()),
        ("faces", PCA(20, svd_solver="arpack", whiten=True)),
        ("faces", PCA(svd_solver="covariance_eigh")),
        ("colour", PCA(12, svd_solver="randomized", random_state=0)),
        ("digits", PCA()),
        ("digits", PCA(25, svd_solver="randomized", random_state=0)),
        ("digits", IncrementalPCA(40, batch_size=100)),
    ],
)
def test_scikit_learn_is_right(name, solver, sets, orl):
    images = orl.images[:, ::3, ::3] if name == "orl" else sets[name]
    X = images.reshape(len(images), -1).astype(float)
    W = solver.fit_transform(X)
    arrays = (
        solver.mean_,
        solver.components_,
        solver.explained_variance_,
        W,
        solver.inverse_transform(W),
    )
    results = dict(zip(NAMES, arrays, strict=True))
    for given in (results, *({name: array} for name, array in results.items())):
        assert (diagnosis := diagnose(X, **given)).ok, diagnosis


def test_scikit_learn_on_the_wrong_matrix(sets):
    X = sets["faces"].reshape(60, -1).astype(float)
    uncentred = TruncatedSVD(10, random_state=0).fit(X)
    assert diagnose(X, eigenfaces=uncentred.components_).mistakes == ("not-centred",)
    scaled = PCA(10).fit(StandardScaler().fit_transform(X))
    assert diagnose(X, variances=scaled.explained_variance_).mistakes == ("standardised",)
    transposed = PCA(10).fit(X.T)
    assert diagnose(X, mean=transposed.mean_, eigenfaces=transposed.components_).mistakes == (
        "wrong-mean",
    )


def test_any_basis_of_a_repeated_eigenvalue():
    random = np.random.default_rng(0)
    U = np.linalg.qr(np.c_[np.ones(12), random.normal(size=(12, 4))]).Q[:, 1:]
    V = np.linalg.qr(random.normal(size=(30, 4))).Q.T
    X = 100 + U * [90, 50, 50, 10] @ V
    right = fit(X[:, None]).eigenfaces[:, 0].copy()
    right[1:3] = np.array([[0.6, 0.8], [-0.8, 0.6]]) @ right[1:3]
    for k in (2, 4):
        weights = (X - X.mean(axis=0)) @ right[:k].T
        diagnosis = diagnose(
            X, eigenfaces=right[:k], weights=weights, rebuilt=100 + weights @ right[:k]
        )
        assert diagnosis.ok and "another basis for a repeated eigenvalue" in diagnosis.conventions


@pytest.mark.parametrize("skipped", [[59], [*range(0, 60, 10)]])
@pytest.mark.parametrize("k", [3, 30])
def test_a_loop_that_skips_images_is_unexplained_with_the_facts(sets, skipped, k):
    model = fit(np.delete(sets["faces"], skipped, axis=0))
    diagnosis = diagnose(sets["faces"], eigenfaces=model.eigenfaces[:k])
    assert diagnosis.mistakes == ("unexplained",)
    assert f"{len(skipped)} of the images play no part in them: {skipped[0]}" in " ".join(
        str(diagnosis).split()
    )
    assert diagnose(sets["faces"], mean=model.mean).mistakes == ("unexplained",)


@pytest.mark.slow
def test_what_no_listed_mistake_gives_is_never_named(sets):
    images, random = sets["faces"], np.random.default_rng(0)
    model = fit(images)
    V, W = model.eigenfaces[:20], model.project(images, 20)
    spoilt = V.copy()
    spoilt[4] = random.normal(size=V[0].shape)
    for arrays in [
        {"eigenfaces": spoilt},
        {"eigenfaces": V[:, :, ::-1]},
        {"eigenfaces": random.normal(size=V.shape)},
        {"eigenfaces": random.normal(size=(5, 60))},
        {"eigenfaces": np.zeros(V.shape)},
        {"eigenfaces": np.full(V.shape, np.nan)},
        {"eigenfaces": images[:20]},
        {"eigenfaces": V, "weights": W[::-1]},
        {"eigenfaces": V, "weights": W + 5},
        {"weights": 3 * W},
        {"weights": 3 * W[7]},
        {"rebuilt": model.reconstruct(W[7] / 2)},
        {"weights": np.full(W.shape, np.nan)},
        {"weights": np.zeros(W.shape)},
        {"variances": [np.nan]},
        {"rebuilt": model.reconstruct(W / 2)},
        {"rebuilt": model.reconstruct(W)[::-1]},
        {"mean": np.median(images, axis=0)},
    ]:
        assert (diagnosis := diagnose(images, **arrays)).mistakes == ("unexplained",), (
            list(arrays),
            diagnosis,
        )
        assert "no cause is named" in diagnosis._repr_html_()


def test_eig_and_svd_as_students_use_them(listing):
    X, A = listing["X"], listing["A"]
    values, vectors = np.linalg.eig(A @ A.T)
    order = np.argsort(values)[::-1]
    U, s, Vt = np.linalg.svd(A, full_matrices=False)

    def lifted(rows):
        return rows @ A / np.linalg.norm(rows @ A, axis=1, keepdims=True)

    for arrays, mistake in [
        ({"eigenfaces": lifted(vectors.T)}, "unsorted"),
        ({"eigenfaces": lifted(vectors[order][:20])}, "rows-for-columns"),
        ({"eigenfaces": lifted(vectors[order][:, :20].T)}, "rows-for-columns"),
        ({"weights": A @ lifted(vectors[order][:20]).T}, "rows-for-columns"),
        ({"rebuilt": listing["mean"] + A @ Vt[-20:].T @ Vt[-20:]}, "unsorted"),
        ({"eigenfaces": Vt[:, :20]}, "rows-for-columns"),
        ({"eigenfaces": U}, "gram-vectors"),
        ({"eigenfaces": Vt, "variances": s}, "wrong-variances"),
        ({"eigenfaces": np.r_[Vt[:99], np.full((1, 10304), np.nan)]}, "noise-vector"),
    ]:
        assert diagnose(X, **arrays).mistakes == (mistake,)


def test_the_report_has_the_fact_the_cause_the_mend_and_the_chapter(listing):
    A = listing["A"]
    V = np.linalg.eigh(A @ A.T).eigenvectors[::-1][:20] @ A
    diagnosis = diagnose(
        listing["X"], mean=listing["mean"], eigenfaces=V, weights=A @ V.T, shape=(112, 92)
    )
    report = str(diagnosis)
    first, second, degrees = map(
        int, re.search(r"faces (\d+) and (\d+) are (\d+)° apart", report).groups()
    )
    a, b = V[first - 1], V[second - 1]
    assert degrees == round(
        np.degrees(np.arccos(abs(a @ b) / np.linalg.norm(a) / np.linalg.norm(b)))
    )
    assert re.search(
        r"mean: right.*as columns.*vectors\[:, order\].*chapter=eigenvectors.*weights: not judged",
        report,
        re.DOTALL,
    )
    assert re.findall(r'<img alt="(.*?)"', diagnosis._repr_html_()) == [
        "Your eigenfaces",
        "The right ones",
    ]
    assert all(mistake.chapter in CHAPTERS for mistake in MISTAKES.values())


def test_conventions_are_listed(sets):
    model = fit(images := sets["faces"])
    V = -model.eigenfaces[:5].transpose(2, 1, 0).reshape(-1, 5).astype(np.float32)
    stacked_last = np.moveaxis(images, 0, 2)
    diagnosis = diagnose(stacked_last, eigenfaces=V, variances=model.variances * 59 / 60 / 255**2)
    assert set(diagnosis.conventions) == {
        "eigenfaces as columns",
        "pixels column by column",
        "other signs",
        "the first 5 of 59 eigenfaces",
        "variances over n",
        "pixels from 0 to 1",
        "float32",
    }


def test_reconstructions_at_any_k_and_as_pixels(sets):
    model = fit(images := sets["faces"])
    for k in (0, 1, 10, 59):
        rebuilt = model.reconstruct(model.project(images, k))
        for given in (rebuilt, rebuilt.clip(0, 255).astype(np.uint8)):
            assert diagnose(images, eigenfaces=model.eigenfaces, rebuilt=given).ok, k


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({}, "nothing to diagnose"),
        ({"mean": np.ones(7)}, r"mean has shape \(7,\).*644"),
        ({"eigenfaces": np.ones((5, 100))}, "644 values each"),
        ({"variances": np.ones((3, 4))}, "one value for each eigenface"),
        ({"weights": np.ones((30, 25))}, "each of the 60 images"),
        ({"rebuilt": np.ones((28, 24))}, "644 values each"),
        ({"mean": "none"}, "no numbers"),
        ({"mean": np.ones(644), "shape": (5, 5)}, "shape is"),
    ],
)
def test_any_other_shape_says_what_was_expected(sets, arrays, message):
    with pytest.raises(InputError, match=message):
        diagnose(sets["faces"], **arrays)


def test_the_listing_is_fit_and_is_the_chapters(listing, orl):
    model = fit(orl.images[:100])
    assert_allclose(np.abs(listing["V"]), np.abs(model.eigenfaces[:20].reshape(20, -1)), atol=1e-9)
    assert_allclose(listing["variances"], model.variances[:20])
    assert_allclose(
        listing["rebuilt"], model.reconstruct(model.project(orl.images[:100], 20)).reshape(100, -1)
    )
    source = (APP_FOLDER / "examples/plain_numpy.py").read_text("utf-8")
    assert source.split() == CHAPTERS["yourself"].steps["code"].text.split()[1:-1]
