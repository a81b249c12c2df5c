import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core.exports.compact import MAX_VALUES, compact_basis, display_size
from pca_core.images.resize import shrink


def test_shrinking_averages_areas():
    image = np.arange(24).reshape(4, 6)
    assert_allclose(shrink(image, (2, 2)), image.reshape(2, 2, 2, 3).mean(axis=(1, 3)))
    assert_allclose(shrink(np.array([[0, 30, 60]]), (1, 2)), [[10, 50]])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["orl", "yale"])
def test_every_face_is_rebuilt_within_half_a_grey_level(name, request):
    images = request.getfixturevalue(name).images
    model = request.getfixturevalue(f"{name}_model")
    weights = model.project(images)
    basis = compact_basis(model, weights, display_size(request.getfixturevalue(name)))
    assert basis.codes.size <= MAX_VALUES
    for k in (1, 30, model.rank):
        exact = shrink(model.reconstruct(weights[:, :k]), basis.mean.shape)
        rounded = basis.mean + np.tensordot((weights * basis.steps)[:, :k], basis.codes[:k], 1)
        assert np.abs(exact - rounded).max() < 0.5
