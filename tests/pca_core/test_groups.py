import numpy as np
import pytest
from sklearn.feature_selection import f_classif

from pca_core import InputError, fit, load_dataset
from pca_core.groups import share_between_groups, share_by_chance


@pytest.mark.parametrize(
    ("name", "lighting", "subject"),
    [
        ("orl-relit", [0.92, 0.71, 0.49, 0.14], [0.04, 0.24, 0.45, 0.68]),
        ("yale", [0.26, 0.48, 0.18, 0.49], [0.65, 0.37, 0.67, 0.35]),
    ],
)
def test_what_the_first_eigenfaces_carry(name, lighting, subject, request):
    faces = request.getfixturevalue(name) if name == "yale" else load_dataset(name)
    model = fit(faces.images)
    for label, expected in {"lighting": lighting, "subject": subject}.items():
        shares = model.explained_by(faces.images, faces.labels[label])
        assert shares[:4] == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize("seed", range(5))
def test_the_share_is_that_of_an_analysis_of_variance(seed):
    random = np.random.default_rng(seed)
    labels = random.choice(list("abcd"), 50)
    weights = random.normal(7, 2, (50, 6)) + 3 * (labels == "a")[:, None] * random.random(6)
    f, _ = f_classif(weights, labels)
    assert share_between_groups(weights, labels) == pytest.approx(3 * f / (3 * f + 46))


def test_chance_is_the_mean_share_of_shuffled_labels():
    random = np.random.default_rng(0)
    labels, weights = np.arange(30) % 7, random.exponential(size=(30, 1))
    shares = [share_between_groups(weights, random.permutation(labels)) for _ in range(2000)]
    assert np.mean(shares) == pytest.approx(share_by_chance(labels), abs=0.01)


def test_a_weight_that_never_changes_has_no_share():
    assert share_between_groups(np.full((6, 1), 0.1), [1, 1, 2, 2, 3, 3]) == [0]


def test_too_few_labels_are_refused(orl, orl_model):
    with pytest.raises(InputError, match="400 images, but the labels have shape"):
        orl_model.explained_by(orl.images, [1, 2])
