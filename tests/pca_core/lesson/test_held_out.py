import numpy as np
import pytest
from PIL import Image

from pca_core import Dataset, load_photo
from pca_core.datasets.twins import twins_among
from pca_core.lesson.held_out import held_out
from tests.pictures import saved

COPIES = {
    "repeated": lambda image: image,
    "mirrored": lambda image: image[:, ::-1],
    "mirrored, as a JPEG": lambda image: load_photo(saved(Image.fromarray(image[:, ::-1]), "JPEG")),
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize(
    "labels", [{}, {"subject": np.arange(120) // 10}], ids=["none", "misfiled"]
)
def test_no_test_face_has_its_copy_in_the_training_set(orl, copy, labels):
    photos = orl.images[:60]
    faces = Dataset("twice", np.array([*photos, *map(COPIES[copy], photos)]), labels)
    left_out = held_out(faces).left_out
    assert left_out.any() and (left_out[:60] == left_out[60:]).all()


def test_different_photos_are_no_twins(orl, yale):
    assert [len(set(twins_among(each.images))) for each in (orl, yale)] == [400, 156]
