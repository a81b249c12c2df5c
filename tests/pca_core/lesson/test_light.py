import numpy as np
import pytest

from pca_core import load_dataset
from pca_core.datasets.reduced import reduced
from pca_core.lesson import light
from pca_core.runtime.fits import cached_model


@pytest.mark.parametrize(("name", "shares"), [("orl-relit", [0.70, 0.84]), ("orl", [0.985, 0.95])])
def test_dropping_three_helps_only_where_the_light_varies(name, shares):
    found = light.recognised_without_the_first(load_dataset(name))
    assert found[[0, 3]] == pytest.approx(shares, abs=0.006)


def test_three_eigenfaces_keep_nearly_all_of_a_simulated_lamp():
    assert light.under_simulated_lamps().model.kept[3] > 0.95


@pytest.mark.slow
def test_on_real_photos_light_needs_three_eigenfaces_and_the_person_comes_later(data_file):
    data_file("CroppedYale.zip")
    assert light.under_real_lamps().model.kept[3] > 0.9
    faces = reduced("yale-b", light.YALE_HEIGHT)
    person = cached_model(faces).explained_by(faces.images, faces.labels["subject"])
    assert (np.flatnonzero(person > 0.4)[:2] + 1).tolist() == [6, 8]
