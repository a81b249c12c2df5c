import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from pca_core import Dataset, InputError, measures
from pca_core.lesson.held_out import held_out


def test_the_error_curve_of_a_stranger_is_the_measured_error(orl, orl_model):
    stranger = orl.images[0, :, ::-1]
    curve = measures.error_curve(orl_model, stranger)
    for k in (0, 1, 50, 399):
        rebuilt = orl_model.reconstruct(orl_model.project(stranger, k))
        assert curve[k] == pytest.approx(np.square(stranger - rebuilt).sum())


def test_the_curves_of_the_fitted_faces_add_up_to_the_total(orl, orl_model):
    total = measures.error_curve(orl_model, orl.images).sum(axis=0)
    assert_allclose(total, orl_model.errors, atol=1e-3)


def test_extremes():
    lowest, highest = measures.extremes(np.array([[3, 0], [1, 5], [2, -1], [9, 4], [4, 3]]), 4)
    assert (lowest.tolist(), highest.tolist()) == ([[1, 2], [2, 0]], [[3, 4], [1, 3]])


def test_side_brightness_ignores_the_middle_column_and_survives_black():
    images = np.array([[[10, 255, 30]], [[200, 0, 0]], [[0, 0, 0]]], np.uint8)
    assert measures.side_brightness(images).tolist() == [0.5, -1, 0]


@pytest.mark.slow
def test_people_are_left_out_whole_and_never_reach_zero(orl):
    result = held_out(orl)
    subjects = orl.labels["subject"]
    assert result.people == 8
    assert not set(subjects[result.left_out]) & set(subjects[~result.left_out])
    assert result.seen_error[-1] == 0 and result.unseen_error[-1] > 10

    rows = orl.images.reshape(400, -1).astype(float)
    reference = PCA(50, svd_solver="full").fit(rows[~result.left_out])
    unseen = rows[result.left_out]
    residual = unseen - reference.inverse_transform(reference.transform(unseen))
    assert result.unseen_error[50] == pytest.approx(np.sqrt(np.mean(residual**2)))


def test_without_subjects_images_are_left_out_at_random(orl):
    result = held_out(Dataset("unlabelled", orl.images[:50], {}))
    assert (result.people, result.left_out.sum()) == (0, 10)


def test_two_images_are_too_few_to_leave_one_out(orl):
    with pytest.raises(InputError, match="Too little is left"):
        held_out(Dataset("pair", orl.images[:2], {}))
