"""What a link holds, and what Reset resets, follow from the table of parameters."""

import pytest

from pages.beyond.page import screen as beyond
from pages.explore.scatter_view import scatter_view
from pages.recognise.bench_view import bench_view
from pages.view.blocks import Button
from pages.view.choices import HAS_PHOTO, Choices
from pca_core.images.dataset import Dataset, Traits
from tests.pages.views import walk


def reset_of(view):
    buttons = [block for block in walk(view) if isinstance(block, Button)]
    return next(set(each.changes) for each in buttons if each.label == "Reset this view")


@pytest.fixture(scope="module")
def own(orl):
    labels = {"subject": orl.labels["subject"][:40], "illness": ["flu", "none"] * 20}
    return Dataset("own", orl.images[:40], labels, traits=Traits(secret="a secret"))


def test_a_private_choice_is_applied_but_stays_out_of_the_link():
    choices = Choices({"open": "b", "secret": "b", HAS_PHOTO: "1"})
    options = {"a": "A", "b": "B"}
    assert choices.select("Open", "open", options).value == "b"
    assert choices.select("Secret", "secret", options, private=True).value == "b"
    assert choices.has_photo()
    assert choices.link == {"open": "b"}


def test_reset_reaches_the_views_choices_but_not_the_pages(orl):
    choices = Choices({"topic": "whitening"}, static=True)
    assert reset_of(beyond(orl, choices)) == {"whitened", "points-epsilon", "faces-epsilon"}


def test_the_benchs_reset_includes_k_which_is_declared_after_the_fit(own):
    choices = Choices({"split": "by-illness", "whiten": "1"})
    choices.begin_view()
    assert reset_of(bench_view(own, choices)) >= {"split", "train", "test", "whiten", "components"}
    assert choices.link == {"whiten": "1"}


def test_the_labels_of_a_visitors_set_are_private_in_the_scatter(own, orl):
    for dataset, is_private in ((own, True), (orl, False)):
        choices = Choices()
        list(scatter_view(dataset, choices, print))
        assert ({"colour", "pick-subject"} <= set(choices.private_names)) == is_private
