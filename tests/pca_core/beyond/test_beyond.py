"""Each experiment recovers an answer that was planted."""

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from pca_core import Dataset, fit, load_dataset
from pca_core.beyond import (
    curved,
    ica,
    incremental,
    outliers,
    repair,
    robust,
    sample,
    scale,
    solvers,
    tsne,
    whitening,
)
from pca_core.beyond.subspaces import largest_angle, rows
from pca_core.lesson.clouds import cloud


@pytest.fixture(scope="module")
def faces(orl):
    return sample.sample(orl.subset(np.arange(400) < 100))


def test_a_sample_is_bounded_and_has_no_twins(orl):
    mirrored = sample.sample(load_dataset("orl-aligned"))
    assert mirrored.indices.tolist() == list(range(400))
    assert np.bincount(sample.sample(load_dataset("digits")).groups).tolist() == [40] * 10
    assert not sample.is_enough(Dataset("copies", orl.images[np.arange(100) % 30], {}))


def test_millimetres_take_the_axis_and_standardising_gives_it_back():
    assert scale.first_axis(1, False).degrees == pytest.approx(47)
    assert scale.first_axis(1000, False).degrees < 0.1
    assert scale.first_axis(1000, True).degrees == pytest.approx(45)


@pytest.mark.parametrize("seed", range(5))
def test_the_robust_fit_finds_the_clean_axis(seed):
    points = np.vstack([cloud(60, (4, 0.2), degrees=0, seed=seed), [[3, 25], [-6, -18]]])
    robust, truth = outliers.robust_fit(points, 1), np.array([[1.0, 0.0]])
    assert largest_angle(fit(points[:, None]).eigenfaces[:1], truth) > 30
    assert largest_angle(robust.axes, truth) < 2
    assert robust.converged and robust.influence[-2:].max() < 0.01


def test_spoiled_faces_lose_their_say(faces):
    result = outliers.spoil(faces, 5, "stripes")
    assert result.angles[1] < 15 < 30 < result.angles[0]
    assert result.influence == pytest.approx((0, 1), abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_pursuit_recovers_a_low_rank_matrix(seed):
    rng = np.random.default_rng(seed)
    L = rng.normal(size=(100, 4)) @ rng.normal(size=(4, 150))
    X = L + rng.uniform(-30, 30, L.shape) * (rng.uniform(size=L.shape) < 0.05)
    parts = robust.pursue(X)
    assert np.linalg.norm(parts.low_rank - L) < 1e-4 * np.linalg.norm(L)
    assert (parts.rank, parts.converged) == (4, True)
    assert not robust.pursue(X, most_rounds=3).converged


def test_pursuit_lifts_planted_covers(orl):
    plain, pursued = robust.separate(orl, (0,), True, True).errors
    assert pursued < plain / 2


def test_a_kernel_parts_rings_only_at_a_suitable_width(faces):
    narrow, wide = (curved.rings(faces, "rbf", width) for width in (0.4, 4))
    assert narrow.kernel.separated == 1
    assert max(narrow.plain.separated, wide.kernel.separated) < 0.65
    assert curved.turning(faces, "rbf", 0.4).plain.needed > 10


def test_the_share_of_neighbours_agrees_with_scikit_learn(faces):
    def nearest(points):
        return NearestNeighbors(n_neighbors=10).fit(points).kneighbors_graph().toarray()

    plain, embedded = tsne.maps(faces, 20)
    both = nearest(rows(faces.small())) * nearest(embedded.points)
    assert embedded.still_near == pytest.approx(both.sum() / 1000)
    assert embedded.still_near > plain.still_near


def test_whitened_covariance_is_the_identity(faces):
    _, (_, by_pca), (_, by_zca) = whitening.whiten_points(cloud(50, (9, 0.1), 20), 0)
    assert by_pca == pytest.approx(np.eye(2)) == by_zca
    exact, damped = (whitening.whiten_faces(faces, regulariser) for regulariser in (0, 0.1))
    assert exact.covariances[1] == pytest.approx(np.eye(len(exact.covariances[1])), abs=1e-6)
    assert exact.noise_ratios[1] > damped.noise_ratios[1] > damped.noise_ratios[0]


@pytest.mark.parametrize("kind", ["signals", "temple"])
def test_ica_finds_the_sources_and_whitening_does_not(faces, kind):
    result = ica.unmix(faces, kind, 0.35)
    for source, found in zip(result.sources, result.independent.sources, strict=True):
        assert np.corrcoef(source.ravel(), found.ravel())[0, 1] > 0.95
    assert result.converged and result.whitened.match < 0.8


def test_power_iterations_close_in_on_the_exact_span(faces):
    race = solvers.race(faces, 10)
    angles = [run.degrees for run in race.randomized]
    assert angles == sorted(angles, reverse=True)
    assert race.gram.degrees < 1e-8 < angles[-1] < 1


def test_an_incremental_fit_that_keeps_everything_is_the_batch_fit():
    digits = sample.sample(load_dataset("digits"))
    growth = incremental.grow(digits, 64)
    assert len(growth.seen) > 10 and growth.angles[0] > 5
    assert growth.eigenfaces[-1] == pytest.approx(fit(digits.images).eigenfaces[:5], abs=1e-9)


def test_visible_pixels_give_back_planted_weights(orl_model):
    weights, visible = np.linspace(-900, 900, 20), np.indices((112, 92))[0] > 40
    covered = orl_model.reconstruct(weights) * visible
    assert repair.fit_visible(orl_model, covered, visible, 20) == pytest.approx(weights)


def test_noise_has_a_best_k_and_the_person_is_unseen(faces):
    result = repair.repair(faces, 0, 80, None)
    assert result.ks[-1] == 89
    assert 0 < result.projected.k < 89
    assert min(result.projected.errors) < result.damage / 2
