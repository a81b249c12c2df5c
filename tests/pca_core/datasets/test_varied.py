import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core import load_dataset
from pca_core.faces.alignment import frame_of
from pca_core.images.by_channel import cut_channels, rebuilt_from
from pca_core.images.tone import crop
from pca_core.lesson.held_out import held_out
from pca_core.recognition import splits
from pca_core.runtime.fits import cached_model


@pytest.fixture(scope="module")
def varied():
    return load_dataset("orl-varied")


def test_it_is_the_aligned_faces_and_then_two_bent_copies_of_each(varied):
    aligned = load_dataset("orl-aligned")
    assert_array_equal(varied.images[:800], aligned.images)
    assert_array_equal(varied.origins, np.tile(range(800), 3))
    assert_array_equal(varied.labels["subject"], np.tile(aligned.labels["subject"], 3))
    changes = np.abs(varied.images[800:] - varied.images[varied.origins[800:]].astype(int))
    assert changes.mean(axis=(1, 2)).min() > 3 and changes.mean() < 20
    assert_array_equal(load_dataset("orl-varied").images, varied.images)


@pytest.mark.slow
def test_copies_stay_with_their_original(varied):
    for side in (splits.at_random(varied, 1).enrolled, held_out(varied).left_out):
        assert_array_equal(side, np.tile(side[:800], 3))


@pytest.mark.slow
def test_it_rebuilds_strangers_well_and_all_groups_alike(varied, london):
    model, frame, faces = cached_model(varied), frame_of(varied), london.images[:102]
    grey = np.array([crop(face, frame.face, frame) for face in faces])
    residuals = grey - model.reconstruct(model.project(grey, 400))
    assert np.sqrt(np.square(residuals).mean(axis=(1, 2))).mean() < 7.8

    rebuilt = [rebuilt_from(model, cut_channels(face, frame.face, frame), 400) for face in faces]
    squares, groups = np.square(faces - np.array(rebuilt)), london.labels["ethnicity"][:102]
    names = ("black", "east_asian", "west_asian", "white")
    errors = [np.sqrt(squares[groups == name].mean()) for name in names]
    assert max(errors) < 1.1 * min(errors)
