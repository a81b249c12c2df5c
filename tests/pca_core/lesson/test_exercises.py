import re

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from pca_core import fit
from pca_core.lesson.chapters import CHAPTERS
from pca_core.lesson.compression import Cost
from pca_core.lesson.solvers import matrix_bytes


def on_paper():
    points = np.array([(3, 2), (4, 4), (5, 3), (6, 6), (7, 5)])
    model, point = fit(points[:, None]), np.array([[8, 5]])
    yield from (np.cov(points.T)[0, 1], model.variances[0], model.eigenfaces[0, 0, 0])
    yield 100 * model.kept[1]
    rebuilt = model.reconstruct(weight := model.project(point, 1))
    yield from (*weight, rebuilt[0, 0], np.square(point - rebuilt).sum())
    rng = np.random.default_rng(0)
    axes = np.linalg.qr(np.c_[np.ones(11), rng.normal(size=(11, 6))]).Q[:, 1:]
    model = fit((axes * np.sqrt(10 * np.array([50, 30, 10, 6, 3, 1])))[:, None])
    yield from (np.argmax(model.kept >= 0.95), model.errors[2])
    images = rng.integers(0, 256, (195, 100, 80, 3), np.uint8)[np.arange(200) % 195]
    yield from (matrix_bytes(images[0].size) / 1e6, matrix_bytes(200) / 1e3, fit(images).rank)
    yield Cost(1, 10_000, 100).pays_from


def in_python(orl, model):
    yield from (np.argmax(model.kept >= share) for share in (0.8, 0.95))
    model = fit(orl.images[:300])
    for faces in np.split(orl.images, [300]):
        yield np.sqrt(np.square(faces - model.reconstruct(model.project(faces, 100))).mean())
    first, who = np.arange(400) % 10 < 5, orl.labels["subject"]
    weights = (model := fit(orl.images[first])).project(orl.images, 50)
    for rows in (weights, weights / np.sqrt(model.variances[:50])):
        yield 200 * KNeighborsClassifier(1).fit(rows[first], who[first]).score(
            rows[~first], who[~first]
        )


def test_every_answer(orl, orl_model):
    written = [
        value for step in CHAPTERS["exercises"].steps.values() for _, value, _ in step.answers
    ]
    stated = [re.sub(r"[^\d.]", "", value) for value in written]
    computed = [*on_paper(), *in_python(orl, orl_model), orl_model.rank, 100 * orl_model.kept[1]]
    places = (len(number.partition(".")[2]) for number in stated)
    rounded = [round(float(value), n) for value, n in zip(computed, places, strict=True)]
    assert rounded == pytest.approx(list(map(float, stated)))
