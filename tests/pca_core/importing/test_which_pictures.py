"""Test which of the files are taken as the set's pictures."""

import io
import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core.images.resize import shrink_pixels
from tests.layouts import is_right, laid_out
from tests.pictures import no_face, png

PLOT = png(np.asarray(no_face().resize((90, 60))))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "repo/att_faces/s{}/{}.pgm".format,
        "repo/faces/s{}_{}.pgm".format,
        "repo/s{}/{}.pgm".format,
    ],
)
def test_a_repositorys_plots_are_left_out_and_listed(pictures, load, name):
    files, truth = laid_out(pictures, name)
    strays = [
        "repo/results/plot.png",
        "repo/results/k/curve.png",
        "repo/docs/img/a.png",
        "repo/logo.png",
    ]
    dataset, warned = load(files | dict.fromkeys(strays, PLOT))
    assert len(dataset.images) == 150 and is_right(dataset, truth)
    assert "repo/docs/img/a.png and 3 more: It is stored apart" in warned


@pytest.mark.slow
def test_a_mean_face_among_the_results_is_left_out(pictures, orl, load):
    files, _ = laid_out(pictures, "att_faces/s{}/{}.pgm".format)
    dataset, _ = load(files | {"results/mean.png": png(orl.images.mean(axis=0).astype(np.uint8))})
    assert len(dataset.images) == 150


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "extra"),
    [
        ("s{}/{}.pgm", "me/1.png"),
        ("train/s{}/{}.pgm", "test/9.png"),
        ("a/s{}/{}.pgm", "b/s1/9.png"),
    ],
)
def test_photos_of_another_size_stay(pictures, orl, load, name, extra):
    files, _ = laid_out(pictures, name.format)
    dataset, _ = load(files | {extra: png(orl.images[390].repeat(2, 0).repeat(2, 1))})
    assert len(dataset.images) == 151


def test_a_crop_that_loses_heads_is_pointed_out(pictures, orl, load):
    wide = {f"a/{i}.png": png(orl.images[i, 30:90]) for i in range(3)}
    _, warned = load(wide | {"b/tall.png": pictures[1][0]})
    assert re.search(r"b/tall.png, lose up to 46%.*align=True", warned)


def saved_by(save, values):
    save(file := io.BytesIO(), values)
    return file.getvalue()


@pytest.mark.parametrize(("suffix", "save"), [("npy", np.save), ("txt", np.savetxt)])
def test_a_picture_in_each_file_of_numbers(orl, load, suffix, save):
    faces = shrink_pixels(orl.images[:30], (56, 46))
    files = {f"s{i // 10}/{i}.{suffix}": saved_by(save, face / 255) for i, face in enumerate(faces)}
    dataset, warned = load(files)
    assert_array_equal(dataset.images, faces)
    assert dataset.labels["subject"].tolist() == [f"s{i // 10}" for i in range(30)]
    assert not warned


def test_the_larger_of_photos_and_arrays_is_the_set(orl, pictures, load):
    dataset, warned = load(
        {"a.npy": saved_by(np.save, orl.images[:30]), "1.png": PLOT, "2.png": PLOT}
    )
    assert len(dataset.images) == 30 and "1.png and 1 more" in warned
    files, _ = laid_out(pictures, "s{}/{}.pgm".format, 4)
    dataset, warned = load(files | {"rebuilt.npy": saved_by(np.save, orl.images[:39])})
    assert len(dataset.images) == 40 and "rebuilt.npy: It is not a photo" in warned


def test_a_warning_stays_short_however_much_is_skipped(pictures, load):
    files, _ = laid_out(pictures, "s{}/{}.pgm".format, 3)
    files |= {f"venv/lib/site-packages/p/{i}.png": PLOT for i in range(50)}
    files |= {f"venv/bin/tool{i}": b"#!/bin/sh" for i in range(300)}
    files |= {f"notes/{i}.txt": b"" for i in range(300)}
    dataset, warned = load(files)
    assert len(dataset.images) == 30 and len(warned) < 800
