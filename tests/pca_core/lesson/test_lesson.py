"""The lesson's claims agree with NumPy, scikit-learn and published figures."""

import io

import numpy as np
import pytest
from PIL import Image
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

from pca_core import Dataset, fit, load_dataset
from pca_core.datasets import yale as yale_set
from pca_core.lesson import classifier, compression, duplicates, faces, solvers
from pca_core.lesson.clouds import cloud


def test_a_cloud_has_the_axes_that_were_planted():
    model = PCA().fit(cloud(50, (4, 0.25), degrees=30))
    assert model.explained_variance_ == pytest.approx([4, 0.25])
    assert model.components_[0] == pytest.approx([np.sqrt(3) / 2, 0.5])


@pytest.mark.parametrize("seed", range(5))
def test_variance_along_is_ucu_and_the_rest_is_error(seed):
    rng = np.random.default_rng(seed)
    A = solvers.centred_rows(rng.normal(size=(30, 1, 6)) * rng.uniform(1, 5, 6))
    C, u = np.cov(A.T), np.linalg.qr(rng.normal(size=(6, 1))).Q[:, 0]
    along, off = np.var(A @ u, ddof=1), np.square(A - np.outer(A @ u, u)).sum() / 29
    model = fit(A[:, None])
    assert along == pytest.approx(u @ C @ u)
    assert along + off == pytest.approx(np.trace(C)) == model.variances.sum()
    assert along < model.variances[0]
    assert np.cov(model.project(A[:, None]).T) == pytest.approx(np.diag(model.variances))


def test_the_uncentred_eigenface_is_the_first_singular_vector(orl):
    few = orl.subset(np.arange(400) % 8 == 0)
    image, degrees = faces.uncentred_eigenface(few)
    first = np.linalg.svd(few.images.reshape(50, -1).astype(float), full_matrices=False).Vh[0]
    assert image.ravel() == pytest.approx(np.abs(first))
    assert 0 < degrees < 1


def test_the_three_routes_agree_with_scikit_learn(orl):
    images = solvers.draw_distinct(faces.small(orl).images, 40, seed=1)
    reference = PCA(4, svd_solver="full").fit(images.reshape(40, -1))
    for outcome in solvers.take_all(images, 4).values():
        assert outcome.eigenvalues == pytest.approx(reference.explained_variance_)
        assert outcome.eigenfaces.reshape(4, -1) == pytest.approx(reference.components_, abs=1e-10)


@pytest.mark.parametrize("copies", range(6))
def test_copies_lower_the_rank_and_leftovers_raise_the_error(orl, copies):
    result = duplicates.with_copies(solvers.draw_distinct(orl.images, 12, 0), copies)
    assert result.rank == 11 - copies
    assert result.careless_errors[: result.rank + 1] == pytest.approx(result.errors, abs=1e-3)
    assert result.careless_errors[-1] > 1e3


def test_the_error_is_the_dropped_variance(orl_model):
    assert 399 * duplicates.dropped_variance(orl_model) == pytest.approx(orl_model.errors)


def test_the_rank_that_is_quoted_for_yale(yale_model):
    assert yale_model.rank == yale_set.RANK


@pytest.mark.parametrize("k", [0, 1, 10, 63])
def test_compression_pays_from_the_stated_count(k):
    n = compression.Cost(1, 64, k).pays_from
    assert compression.Cost(n - 1, 64, k).real_saving <= 0 < compression.Cost(n, 64, k).real_saving


def test_a_jpeg_has_the_stated_error(orl):
    jpeg = compression.jpegs(orl.images[0])[20]
    difference = np.asarray(Image.open(io.BytesIO(jpeg.content)), float) - orl.images[0]
    assert jpeg.error == pytest.approx(np.sqrt(np.mean(difference**2)))


@pytest.mark.parametrize("k", [1, 20, 50])
def test_the_classifier_is_least_squares(k):
    digits, result = load_dataset("digits"), classifier.trial("digits", with_test=True)
    X, labels = digits.images.reshape(-1, 64), digits.labels["digit"]
    weights = PCA(k, svd_solver="full").fit(X[:1200]).transform(X)
    scores = LinearRegression().fit(weights[:1200], np.eye(10)[labels[:1200]]).predict(weights)
    right = scores.argmax(axis=1) == labels
    assert result.training_accuracy[k] == right[:1200].mean()
    assert result.test_accuracy[k] == right[1200:].mean()


@pytest.mark.slow
def test_the_classifier_on_mnist(data_file):
    data_file("train-images-idx3-ubyte.gz")
    data_file("t10k-images-idx3-ubyte.gz")
    result = classifier.trial("mnist", with_test=True)
    assert result.counts == (60_000, 10_000)
    assert result.training_accuracy[50] == pytest.approx(0.8402, abs=5e-5)
    assert result.training_accuracy[-1] == pytest.approx(0.858, abs=5e-4)


def test_a_tiny_set_is_not_enough(orl):
    assert faces.is_enough(load_dataset("digits"))
    assert not faces.is_enough(Dataset("few", orl.images[:5], {}))


@pytest.mark.parametrize("seed", range(5))
def test_no_random_basis_beats_the_svd(seed):
    images = np.random.default_rng(seed).normal(size=(30, 1, 8)) * np.arange(1, 9)
    best, blind = (
        fit(images).errors,
        solvers.errors_in_a_random_basis(solvers.centred_rows(images), 8),
    )
    assert (blind[1:-1] > best[1:-1]).all()
    assert blind[[0, 8]] == pytest.approx([best[0], 0], abs=1e-8)
