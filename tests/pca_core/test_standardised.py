import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pca_core import load_dataset, measures, standardised


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [30, 500])
def test_it_matches_scikit_learn_in_grey_levels_despite_constant_pixels(count):
    images = load_dataset("digits").images[:count]
    rows = images.reshape(count, -1).astype(float)
    assert (rows.std(axis=0) == 0).any()
    reference = make_pipeline(StandardScaler(), PCA(12, svd_solver="full")).fit(rows)
    rebuilt = reference.inverse_transform(reference.transform(rows))

    model = standardised.fit(images)
    weights = model.project(images, 12)
    assert_allclose(weights, reference.transform(rows), atol=1e-7)
    assert_allclose(model.reconstruct(weights).reshape(count, -1), rebuilt, atol=1e-6)
    assert model.kept[12] == pytest.approx(reference[1].explained_variance_ratio_.sum())
    errors = np.square(rows - rebuilt).sum(axis=1)
    assert_allclose(measures.error_curve(model, images)[:, 12], errors)
    assert model.errors[12] == pytest.approx(errors.sum())
