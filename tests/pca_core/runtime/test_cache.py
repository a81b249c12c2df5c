import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from pca_core import Dataset, InputError, pca
from pca_core.datasets.reduced import without_colour
from pca_core.images.dataset import Traits
from pca_core.runtime.cache import SharedCache, shared, size_in_bytes
from pca_core.runtime.fits import cached_model


def test_thirty_visitors_at_once_share_one_fit(orl, monkeypatch):
    fits, real_fit = [], pca.fit

    def slow_fit(images):
        fits.append(len(images))
        time.sleep(0.2)
        return real_fit(images)

    monkeypatch.setattr(pca, "fit", slow_fit)
    door = threading.Barrier(30)

    def visit(number):
        dataset = Dataset(f"copy {number}", orl.images[:37], {})
        door.wait()
        return cached_model(dataset)

    with ThreadPoolExecutor(30) as visitors:
        models = list(visitors.map(visit, range(30)))
    assert fits == [37]
    assert all(model is models[0] for model in models)


def test_the_same_bytes_in_another_shape_are_another_fit(orl):
    turned = Dataset("turned", orl.images[:5].reshape(5, 92, 112), {})
    assert cached_model(Dataset("upright", orl.images[:5], {})).mean.shape == (112, 92)
    assert cached_model(turned).mean.shape == (92, 112)


def test_the_least_recently_used_goes_when_the_budget_is_spent():
    cache, made = SharedCache(2500), []

    @cache.remember
    def make(name, size=1000):
        made.append(name)
        return np.zeros(size, np.uint8)

    for name in "abacab":
        make(name)
        assert cache.results.currsize <= 2500
    assert made == list("abcb")
    assert len(make("huge", 9000)) == 9000
    assert cache.results.currsize == 2000


def test_a_failure_is_not_remembered():
    answers = iter([InputError("not yet"), "now"])

    @SharedCache(1000).remember
    def load():
        if isinstance(answer := next(answers), Exception):
            raise answer
        return answer

    with pytest.raises(InputError):
        load()
    assert load() == "now"


def test_what_is_made_from_a_private_sets_grey_twin_counts_as_the_sets(tinted):
    own, other = (replace(tinted, traits=Traits(secret=secret)) for secret in "ab")
    twin = without_colour(own)
    expected = size_in_bytes(twin) + size_in_bytes(cached_model(twin))
    assert expected > 5e6
    assert (shared.bytes_from(own), shared.bytes_from(other)) == (expected, 0)


def test_sizes_count_the_arrays(orl, orl_model):
    assert size_in_bytes(orl) == pytest.approx(400 * 112 * 92, rel=0.01)
    assert size_in_bytes(orl_model) == pytest.approx(400 * 112 * 92 * 8, rel=0.01)
