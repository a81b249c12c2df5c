import dataclasses

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from pca_core import InputError, fit


def rows(images):
    return images.reshape(len(images), -1)


def test_three_points():
    model = fit([[[5, 4]], [[10, 11]], [[12, 12]]])
    assert_allclose(model.variances * 2 / 3, [21.19, 0.14], atol=0.005)
    assert_allclose(model.eigenfaces[0], [[0.64, 0.77]], atol=0.005)
    assert_allclose(model.project([[8, 6]], 1), [-2.95], atol=0.005)


def test_lindsay_smiths_ten_points():
    x = [2.5, 0.5, 2.2, 1.9, 3.1, 2.3, 2, 1, 1.5, 1.1]
    y = [2.4, 0.7, 2.9, 2.2, 3, 2.7, 1.6, 1.1, 1.6, 0.9]
    model = fit(np.stack([x, y], axis=1)[:, None])
    assert_allclose(model.variances, [1.28402771, 0.0490834], atol=1e-8)


def test_orl_reference_figures(orl_model):
    assert orl_model.rank == 399
    assert_allclose(100 * orl_model.kept[[1, 10, 50]], [17.61, 59.95, 81.60], atol=0.005)
    assert np.searchsorted(orl_model.kept, 0.95) == 190


def test_yale_reference_figures(yale_model):
    assert yale_model.rank == 155
    smallest = [4.66840183e6, 3.17103757e6, 2.92078690e6, 1.50538690e6, 1.26715146e6]
    assert_allclose(yale_model.variances[-5:] * 164, smallest, rtol=1e-8)
    assert_allclose(yale_model.errors[[0, 10, 50]], [5.628708e10, 1.188044e10, 2.752336e9], 1e-6)


@pytest.mark.parametrize("name", ["orl", pytest.param("yale", marks=pytest.mark.slow)])
def test_faces_match_scikit_learn_signs_included(name, request):
    images = request.getfixturevalue(name).images
    model = request.getfixturevalue(f"{name}_model")
    reference = PCA(svd_solver="full").fit(rows(images))
    assert_allclose(model.mean.ravel(), reference.mean_)
    assert_allclose(model.variances, reference.explained_variance_[: model.rank], rtol=1e-10)
    assert_allclose(rows(model.eigenfaces), reference.components_[: model.rank], atol=1e-10)
    weights = reference.transform(rows(images[:9]))[:, :40]
    assert_allclose(model.project(images[:9], 40), weights, atol=1e-7)


@pytest.mark.parametrize("name", ["orl", pytest.param("yale", marks=pytest.mark.slow)])
def test_errors_are_the_measured_ones_and_end_at_zero(name, request):
    images = request.getfixturevalue(name).images
    model = request.getfixturevalue(f"{name}_model")
    assert np.all(np.diff(model.errors) < 0)
    assert (model.errors[-1], model.kept[0], model.kept[-1]) == (0, 0, 1)
    weights = model.project(images)
    for k in (0, 7, model.rank - 1, model.rank):
        measured = np.square(images - model.reconstruct(weights[:, :k])).sum()
        assert measured == pytest.approx(model.errors[k], rel=1e-9, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_planted_rank_is_recovered_on_both_routes(seed):
    random = np.random.default_rng(seed)
    n, h, w = random.integers([2, 1, 2], [40, 7, 7])
    rank = random.integers(1, min(n - 1, h * w) + 1)
    scale = 10.0 ** random.integers(-6, 7)
    table = scale * (random.normal(size=(n, rank)) @ random.normal(size=(rank, h * w)) + 100)
    model = fit(table.reshape(n, h, w))
    V = rows(model.eigenfaces)
    assert model.rank == rank
    assert_allclose(V @ V.T, np.eye(rank), atol=1e-9)
    assert_allclose(model.variances, PCA(rank, svd_solver="full").fit(table).explained_variance_)
    assert_allclose(rows(model.reconstruct(model.project(table.reshape(n, h, w)))), table)


@pytest.mark.parametrize("shape", [(12, 70, 70), (5000, 3, 3)])
def test_grey_levels_and_floats_give_the_same_model(shape):
    # Near both ends, where sums are largest, but without the ties that leave a sign open.
    images = np.random.default_rng(0).integers(-9, 9, shape).astype(np.uint8)
    assert_allclose(fit(images).eigenfaces, fit(images.astype(float)).eigenfaces, atol=1e-10)


def test_each_repeated_image_costs_one_dimension(orl):
    assert fit(orl.images[[0, 1, 2, 3, 3, 3, 0]]).rank == 3


def test_eigenfaces_stay_orthonormal_when_variances_differ_widely():
    random = np.random.default_rng(1)
    table = (random.normal(size=(30, 6)) * np.logspace(0, -5, 6)) @ random.normal(size=(6, 50))
    V = rows(fit(table[:, None]).eigenfaces)
    assert_allclose(V @ V.T, np.eye(6), atol=1e-12)


def test_columns_in_small_units_are_kept_beside_a_large_one():
    table = np.random.default_rng(0).normal(size=(100_000, 3)) * [300_000, 1, 1]
    model = fit(table[:, None])
    rebuilt = model.reconstruct(model.project(table[:, None], 1))
    assert model.rank == 3
    assert model.errors[1] == pytest.approx(np.square(rebuilt[:, 0] - table).sum(), rel=1e-6)
    assert model.errors[1] == pytest.approx(200_000, rel=0.01)


@pytest.mark.parametrize("seed", range(60))
def test_a_table_of_any_units_agrees_with_the_svd_on_both_routes(seed):
    random = np.random.default_rng(seed)
    n, d = random.permutation([random.integers(3, 12), random.integers(12, 400)])
    rank = random.integers(2, min(n - 1, d) + 1)
    spreads = np.logspace(0, -random.uniform(3, 9), rank) * 10.0 ** random.integers(-3, 9)
    axes = np.linalg.qr(random.normal(size=(d, rank))).Q.T
    table = (random.normal(size=(n, rank)) * spreads) @ axes + spreads[0] * random.normal(size=d)
    _, lengths, Vt = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)
    model = fit(table[:, None])
    V = rows(model.eigenfaces)
    assert model.rank == rank
    assert_allclose(model.variances, lengths[:rank] ** 2 / (n - 1), rtol=1e-5)
    assert_allclose(V @ V.T, np.eye(rank), atol=1e-9)
    assert_allclose(np.abs(V @ Vt[:rank].T), np.eye(rank), atol=1e-4)


def test_a_constant_or_a_repeated_column_adds_no_direction():
    seconds, height = np.random.default_rng(0).normal([1.7e9, 1.7], [1e3, 0.01], (50_000, 2)).T
    table = np.column_stack([seconds, height, seconds + 3600.1, np.full(len(height), 1e6 + 0.1)])
    assert_allclose(fit(table[:, None]).variances, [2e6, 1e-4], rtol=0.03)


def test_results_have_the_shape_of_the_input(orl, orl_model):
    assert orl_model.project(orl.images[0]).shape == (399,)
    assert orl_model.project(orl.images[:1], np.int64(5)).shape == (1, 5)
    assert orl_model.reconstruct(np.zeros((3, 5))).shape == (3, 112, 92)
    assert_allclose(orl_model.reconstruct(orl_model.project(orl.images[0], 0)), orl_model.mean)
    assert orl_model.reconstruct([1e5]).max() > 255


def test_a_model_cannot_be_changed(orl_model):
    with pytest.raises(dataclasses.FrozenInstanceError):
        orl_model.mean = 0
    for name in ("mean", "eigenfaces", "variances", "errors", "kept"):
        with pytest.raises(ValueError, match="read-only"):
            getattr(orl_model, name)[0] = 0


@pytest.mark.parametrize(
    ("images", "message"),
    [
        (np.ones((4, 4)), r"\(4, 4\) is a matrix.*shape=\(h, w\).*1 image"),
        (np.ones((1, 4, 4)), "1 image.*Add more"),
        (np.full((7, 4, 4), 0.1), "All 7 images are identical.*Add"),
        ([[[1, 2]], [[3, np.nan]]], r"NaN at index \(1, 0, 1\).*Replace"),
        ([[[1, 2]], [[3, -np.inf]]], "-inf"),
        (np.ones((2, 4, 4, 2)), r"\(2, 4, 4, 2\).*grey"),
        ([np.ones((2, 2)), np.ones((3, 3))], "differ in size"),
        ([[["a"]], [["b"]]], "real numbers"),
        ([[[1e200]], [[0]]], "too large"),
    ],
)
def test_images_that_cannot_be_fitted(images, message):
    with pytest.raises(InputError, match=message):
        fit(images)


@pytest.mark.parametrize("k", [-1, 400, 2.5, "3", True])
def test_k_out_of_range(orl, orl_model, k):
    with pytest.raises(InputError, match=f"k is {k!r}.*0 to 399"):
        orl_model.project(orl.images[0], k)


def test_wrong_shapes_for_a_model(orl_model):
    with pytest.raises(InputError, match=r"\(92, 112\).*112 x 92"):
        orl_model.project(np.zeros((92, 112)))
    with pytest.raises(InputError, match=r"400 weights.*at most 399"):
        orl_model.reconstruct(np.zeros(400))
