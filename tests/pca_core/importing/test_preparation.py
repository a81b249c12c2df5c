import gc
import re
import weakref
from unittest.mock import Mock

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core import InputError, load_dataset
from pca_core.importing import limits
from pca_core.importing.apply.corrections import Corrections
from pca_core.importing.apply.dataset import prepare, prepare_private
from pca_core.importing.apply.recipe import Recipe, usual_recipe
from pca_core.importing.propose.grouping import Grouping
from pca_core.importing.propose.proposal import Proposal
from pca_core.importing.propose.which_pictures import Pictures
from pca_core.importing.propose.who_is_who import Who
from pca_core.importing.read.album import Album
from pca_core.lesson.faces import small
from pca_core.lesson.held_out import held_out
from pca_core.recognition.demonstration import demonstration
from pca_core.recognition.experiments import trials
from pca_core.recognition.splits import SplitRule
from pca_core.runtime import hosting
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import all_weights, cached_model
from tests.layouts import contents_of
from tests.pictures import class_photos, no_face, saved, snapshot, zipped


def in_pairs(images):
    """Return a proposal with two photos of each person, and no corrections."""
    people = Grouping("", "pair", np.arange(len(images)) // 2)
    return Proposal(Pictures(Album(images)), [], Who(people, "", [])), Corrections()


def test_aligning_undoes_where_a_face_stood_and_lists_photos_without_one(orl, tmp_path):
    photos = {f"{seed}.jpg": snapshot(orl.images[94], seed) for seed in range(4)}
    (tmp_path / "a.zip").write_bytes(zipped(photos | {"cup.png": saved(no_face(), "PNG")}))
    with pytest.warns(UserWarning, match=r"cup\.png: No face"):
        aligned = load_dataset(tmp_path / "a.zip", align=True).images
    assert aligned.shape == (4, 76, 64)
    assert aligned.std(axis=0).mean() < 5


@pytest.mark.slow
def test_aligning_is_suggested_for_snapshots_only(orl):
    assert usual_recipe(contents_of(class_photos(orl, "ab")).photos).align
    assert not usual_recipe(Album(orl.images)).align
    assert not usual_recipe(Album(load_dataset("digits").images)).align


def test_aligning_is_suggested_for_crops_among_which_are_large_photos(orl):
    snapshots = contents_of(class_photos(orl, "a")).photos
    assert usual_recipe(Album([*orl.images[:5], snapshots.copies[0]])).align


def test_mirror_images_follow_with_their_labels(orl):
    dataset, _ = prepare(*in_pairs(orl.images[:4]), Recipe((112, 92), mirror=True), "a")
    assert_array_equal(dataset.images[4:], orl.images[:4, :, ::-1])
    assert dataset.labels["subject"].tolist() == [0, 0, 1, 1] * 2


def test_equalising_undoes_a_dim_exposure_and_survives_a_flat_image(orl):
    images = np.stack([orl.images[0], orl.images[0] // 2 + 9, 0 * orl.images[0]])
    bright, dim, flat = prepare(*in_pairs(images), Recipe((112, 92), equalise=True), "a")[0].images
    assert np.abs(bright - dim.astype(int)).max() <= 2
    assert (flat == 128).all()


def test_a_fit_too_large_is_refused_with_a_size_that_does():
    sizes = [(48, 48), (96, 96), (128, 128), (256, 256)]
    with pytest.raises(InputError, match=r"5,000 images of 256 × 256.*limit is 2 GB") as refusal:
        limits.check_fit(5000, (256, 256), False, sizes)
    side = int(re.search(r"Choose (\d+)", str(refusal.value))[1])
    assert limits.fit_bytes(5000, (side, side), False) <= limits.MAX_FIT_BYTES


def test_identical_images_are_refused(orl):
    with pytest.raises(InputError, match="identical"):
        prepare_private(*in_pairs(orl.images[[0, 0]]), Recipe((112, 92)), print)


def test_a_private_set_stays_out_of_the_shared_cache_and_is_freed_with_its_results(orl):
    dataset, _ = prepare_private(*in_pairs(orl.images[:20]), Recipe((56, 46)), lambda *_: None)
    cached = set(shared.results)
    held_out(dataset)
    results = [dataset.images, cached_model(dataset), all_weights(dataset)]
    assert cached_model(dataset) is results[1]
    assert set(shared.results) == cached
    watched = [*map(weakref.ref, results)]
    gc.disable()
    try:
        del dataset, results
        assert [ref() for ref in watched] == [None] * 3
    finally:
        gc.enable()


def test_later_work_on_a_private_set_asks_for_room(orl, monkeypatch):
    dataset, _ = prepare_private(*in_pairs(orl.images[:40]), Recipe((112, 92)), lambda *_: None)
    monkeypatch.setattr(hosting.options, "reserve", Mock(side_effect=InputError("No room.")))
    for work in (
        held_out,
        demonstration,
        lambda d: trials(d, SplitRule("photo"), leak=False),
        small,
    ):
        with pytest.raises(InputError, match="No room"):
            work(dataset)
    assert held_out(orl.subset(np.arange(400) < 40)).people == 1
