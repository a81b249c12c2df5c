import gc
import time
import weakref

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core import InputError, fit
from pca_core.collection import class_set, register
from pca_core.collection.class_set import ClassSet
from pca_core.collection.left_out import left_out
from pca_core.datasets.reduced import without_colour
from pca_core.images.resize import shrink_pixels
from pca_core.runtime.fits import cached_model


@pytest.fixture(scope="module")
def crops(tinted):
    return shrink_pixels(tinted.images, (76, 64))


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setattr(class_set, "PAUSE_SECONDS", 0)
    shared = ClassSet()
    shared.register.set_rules(shared.register.key, is_open=True, lets_all_through=True)
    return shared


def test_each_refusal_changes_nothing(shared, crops, monkeypatch):
    book = shared.register
    for crop in crops[:3]:
        book.give("ada", crop, "Ada")
    before, token = book.gifts, book.gifts[0].token
    for act, cause in [
        (lambda: book.give("ada", crops[3], ""), "given 3 photos"),
        (lambda: book.give("bo", crops[0] | 1, ""), "given already"),
        (lambda: book.give("bo", crops[3], "x" * 21), "20 characters"),
        (lambda: book.remove("wrong é", token), "lecturer"),
        (lambda: book.approve("", token), "lecturer"),
        (lambda: book.set_rules("", False, False), "lecturer"),
    ]:
        with pytest.raises(InputError, match=cause):
            act()
    monkeypatch.setattr(register, "MOST_FACES", 3)
    with pytest.raises(InputError, match="the limit"):
        book.give("bo", crops[3], "")
    book.take_back("bo", token)
    assert book.gifts == before


def test_only_approved_faces_are_in_the_set_and_namesakes_stay_apart(crops):
    book = (shared := ClassSet()).register
    for owner, crop in zip("abc", crops, strict=False):
        book.give(owner, crop, "Jo\n")
    with pytest.raises(InputError, match="two faces"):
        shared.current()
    book.approve(book.key, *(gift.token for gift in book.gifts[:2]))
    assert shared.current().labels["subject"].tolist() == ["Jo", "Jo (2)"]
    start = time.monotonic()
    book.approve(book.key, book.gifts[2].token)
    assert cached_model(shared.current()).rank == 2
    assert time.monotonic() - start > 0.9 and shared.fits == 2


def test_eigenfaces_keep_their_signs(shared, crops):
    before = None
    for number, crop in enumerate(crops[::2]):
        shared.register.give(str(number), crop, "")
        if number:
            model = cached_model(shared.current())
            rows = model.rows(model.eigenfaces)
            if before is not None:
                assert (rows[: len(before)] * before).sum(axis=1).min() > -0.3
            before = rows
    assert_allclose(model.reconstruct(model.project(crops[0])), crops[0], atol=1e-6)


def test_a_face_that_is_taken_back_leaves_memory(shared, crops):
    for owner, crop in zip("abc", crops, strict=False):
        shared.register.give(owner, crop, "")
    grey = without_colour(dataset := shared.current())
    held = [weakref.ref(it) for it in (dataset, grey, cached_model(dataset), cached_model(grey))]
    assert not shared.is_withdrawn(grey)
    shared.register.take_back("a", shared.register.gifts[0].token)
    assert shared.is_withdrawn(dataset) and shared.is_withdrawn(grey)
    del dataset, grey
    shared.drop_withdrawn()
    gc.collect()
    assert [ref() for ref in held] == [None] * 4
    assert np.array_equal(shared.current().images, crops[1:3])


@pytest.mark.parametrize("others", [[1], [1, 2], list(range(10, 40))])
def test_leaving_out_by_the_gram_matrix_is_a_second_fit(tinted, others):
    result, images = left_out(tinted, 0, np.array(others)), tinted.images
    if len(others) == 1:
        assert_allclose(result.rebuilt, images[1])
        return
    model = fit(images[others])
    assert_allclose(result.rebuilt, model.reconstruct(model.project(images[0])), atol=1e-6)
    assert_allclose(np.abs(result.weights), np.abs(model.project(images[0])), atol=1e-6)
