import numpy as np
from numpy.testing import assert_allclose

from pca_core import load_dataset
from pca_core.datasets import cached_dataset
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import find_faces
from pca_core.images.by_channel import cut_channels, rebuilt_from
from pca_core.runtime.fits import cached_model
from tests.pictures import portrait


def test_every_group_of_london_is_rebuilt_alike_and_in_its_own_tone(london):
    basis = load_dataset("orl-aligned")
    model, frame = cached_model(basis), frame_of(basis)
    faces, groups = london.images[:102], london.labels["ethnicity"][:102]
    rebuilt = np.array(
        [rebuilt_from(model, cut_channels(f, frame.face, frame), 100) for f in faces]
    )
    names = ("white", "black", "west_asian", "east_asian")
    errors = [np.sqrt(np.square(rebuilt - faces)[groups == name].mean()) for name in names]
    assert max(errors) <= min(11.5, 1.05 * min(errors))
    assert_allclose(
        rebuilt[:, frame.oval()].mean(axis=1), faces[:, frame.oval()].mean(axis=1), atol=2
    )


def test_the_mean_face_has_the_photos_average_colour():
    basis, photo = cached_dataset("orl-aligned"), np.asarray(portrait())
    channels = cut_channels(photo, find_faces(photo)[0], frame := frame_of(basis))
    mean = rebuilt_from(cached_model(basis), channels, 0)[frame.oval()].mean(axis=0)
    assert_allclose(mean, [each.own[frame.oval()].mean() for each in channels], atol=0.5)
