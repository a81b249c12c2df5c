import io

import numpy as np
from numpy.testing import assert_allclose
from PIL import Image

from pca_core import exports


def shrunk_back(panel):
    return np.asarray(panel.convert("L").crop((0, 0, 250, 304)).resize((92, 112)), float)


def test_the_strip_runs_from_the_mean_face_to_the_original(orl, orl_model):
    strip = Image.open(io.BytesIO(exports.strip_png(orl_model, orl.images[3])))
    assert np.abs(shrunk_back(strip) - orl_model.mean).mean() < 1
    last = strip.crop((strip.width - 250, 0, strip.width, strip.height))
    assert np.abs(shrunk_back(last) - orl.images[3]).mean() < 3


def test_the_animation_runs_from_the_mean_face_to_the_face(orl, orl_model):
    animation = Image.open(io.BytesIO(exports.animation_gif(orl_model, orl.images[3])))
    assert animation.n_frames > 30
    assert np.abs(shrunk_back(animation) - orl_model.mean).mean() < 1
    animation.seek(animation.n_frames - 1)
    assert np.abs(shrunk_back(animation) - orl.images[3]).mean() < 3


def test_one_faces_weights_rebuild_it(orl, orl_model):
    content = exports.face_weights_csv(orl_model, orl.images[3])
    table = np.genfromtxt(io.BytesIO(content), delimiter=",", names=True)
    assert_allclose(orl_model.reconstruct(table["weight"]), orl.images[3], atol=1e-8)
