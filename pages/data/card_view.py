"""Describe a built-in set on its card, in words and pictures."""

import numpy as np

from pages.browser.naming import HOSTED_TITLE, size
from pages.view import inline
from pages.view.blocks import Box, View, caption, html
from pages.view.text import plain
from pca_core import Dataset
from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.runtime.cache import shared

SAMPLES = 4


def about(name: str) -> Box:
    entry = BUILT_IN[name]
    labels = ", ".join(entry.labels)
    facts = caption(f"{entry.shape[0]:,} images of {size(entry.shape[1:])}. Labels: {labels}.")
    return Box([entry.good_for, facts], f"about-{name}", gap=None)


def terms(name: str) -> Box:
    entry = BUILT_IN[name]
    text = f"{entry.credit} {entry.changes} Terms: {entry.terms}"
    return Box([caption(plain(text))], f"terms-{name}")


def hosted(dataset: Dataset) -> View:
    facts = f"{len(dataset.images):,} images of {size(dataset.images.shape[1:])}."
    labels = plain(f" Labels: {', '.join(dataset.labels)}.") if dataset.labels else ""
    yield Box([f"**{HOSTED_TITLE}**", caption(facts + labels)], gap=None)
    yield html(_samples(dataset, HOSTED_TITLE))


def no_samples(reason: str) -> str:
    return inline.row([inline.gap(reason)], "samples")


@shared.remember
def samples(name: str) -> str:
    return _samples(cached_dataset(name), BUILT_IN[name].title)


def _samples(dataset: Dataset, title: str) -> str:
    among = dataset.originals
    rng = np.random.default_rng(3)
    chosen = dataset.images[rng.choice(among, min(SAMPLES, len(among)), replace=False)]
    return inline.row(
        [inline.picture(image, f"A sample from {title}") for image in chosen], "samples"
    )
