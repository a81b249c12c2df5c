"""Test photos from another studio, and photos that are filed wrongly."""

import numpy as np
import pytest
from matplotlib.cbook import get_sample_data
from skimage import data

from pca_core import enrol, load_photo
from pca_core.datasets import cached_dataset
from pca_core.faces.alignment import frame_of
from pca_core.faces.finder import find_faces
from pca_core.images.channels import stack_as_kind
from pca_core.images.tone import crop
from pca_core.recognition.demonstration import demonstration
from studies.open_set import other_things
from studies.tracking import david


@pytest.fixture(scope="module")
def outsiders(yale, data_file):
    """Return, for each source, every photo in which a face is found, with that face."""
    with get_sample_data("grace_hopper.jpg") as file:
        portraits = [data.astronaut(), load_photo(file.read())]
    sources = {
        "portraits": portraits,
        "yale": yale.images[2::7],
        "david": david(data_file("David.zip"))[0][5::24],
    }
    return {
        name: [(photo, face) for photo in photos for face in find_faces(photo, most=1)]
        for name, photos in sources.items()
    }


@pytest.mark.parametrize("name", ["orl-aligned", "london-aligned"])
def test_faces_from_elsewhere_are_faces_and_other_things_are_not(name, outsiders, london):
    aligned = cached_dataset(name)
    judge = demonstration(aligned).recogniser.judge
    for source, found in outsiders.items():
        crops = np.array([crop(photo, face, frame_of(aligned)) for photo, face in found])
        assert np.mean(judge(crops) != "not a face") >= 0.9, source
    things = stack_as_kind(other_things(aligned.images.shape[1:3]), aligned.is_colour)
    assert np.mean(judge(things) == "not a face") >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize("method", ["eigenfaces", "within-person"])
def test_two_misfiled_photos_are_warned_of_and_leave_the_threshold_alone(orl, method):
    images = orl.images[:80]
    names = orl.labels["subject"][:80]
    first = np.arange(80) % 10 < 5
    clean = enrol(images[first], names[first], method=method)
    with pytest.warns(UserWarning, match="images at 0, 6, 40, 41 repeat one another"):
        spoiled = enrol(
            np.concatenate([images[first], images[[0, 11]]]), [*names[first], 5, 7], method=method
        )
    known = [np.mean(each.judge(images[~first]) == "known") for each in (clean, spoiled)]
    assert known[1] >= known[0] - 0.1


@pytest.mark.parametrize("method", ["eigenfaces", "within-person"])
def test_a_set_that_is_all_misfiled_still_enrols(orl, method):
    with pytest.warns(UserWarning, match="repeat one another"):
        twice = enrol(np.concatenate([orl.images[:80:10]] * 2), range(16), method=method)
    assert twice.judge(orl.images[200]) == "unknown"
