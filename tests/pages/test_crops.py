"""The server checks a crop as it would any upload."""

import numpy as np
import pytest
from PIL import Image

from pages.browser.encoding import text_of
from pages.view.crops import Crop
from pca_core import InputError
from pca_core.collection.class_set import FRAME
from pca_core.datasets import cached_dataset
from tests.pictures import astronaut, png, saved

SMALL = {"token": "t", "picture": text_of(png(np.zeros((9, 9), np.uint8))), "placement": None}


def read(message):
    return Crop.read(message, claim=lambda _: None)


@pytest.mark.parametrize(
    "message",
    [
        None,
        {},
        SMALL | {"picture": "no picture"},
        SMALL | {"placement": [1, 2]},
        SMALL | {"placement": [1, 2, 0, 0]},
        SMALL | {"placement": [1, 2, float("nan"), 0]},
    ],
)
def test_what_is_no_crop_is_refused(message):
    with pytest.raises(InputError):
        read(message)


def test_no_more_than_a_crop_is_kept():
    message = SMALL | {"picture": text_of(saved(astronaut(), "JPEG"))}
    assert read(message).pixels.shape == (256, 256, 3)


def test_faces_pass_in_any_light_but_noise_and_a_blank_do_not():
    for face in cached_dataset("orl-aligned").images[::100]:
        Crop(face // 8, FRAME.face, "").check_face()
    noise = np.random.default_rng(0).integers(0, 255, FRAME.size, np.uint8)
    for pixels in (noise, np.asarray(Image.new("L", (64, 76), 90))):
        with pytest.raises(InputError, match="No face"):
            Crop(pixels, FRAME.face, "").check_face()
