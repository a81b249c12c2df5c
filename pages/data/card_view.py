"""What a built-in set's card says and shows."""

import numpy as np

from pages.browser.naming import HOSTED_TITLE
from pages.shared import inline
from pages.shared.blocks import Box, View, caption, html
from pages.shared.text import plain
from pca_core import Dataset
from pca_core.datasets import BUILT_IN, cached_dataset
from pca_core.runtime.cache import shared

SAMPLES = 4


def about(name: str) -> Box:
    entry = BUILT_IN[name]
    count, h, w = entry.shape
    facts = caption(f"{count:,} images of {h} × {w}. Labels: {', '.join(entry.labels)}.")
    return Box([entry.good_for, facts], f"about-{name}", gap=None)


def terms(name: str) -> Box:
    return Box(
        [caption(plain(f"{BUILT_IN[name].credit} Terms: {BUILT_IN[name].terms}"))], f"terms-{name}"
    )


def hosted(dataset: Dataset) -> View:
    count, h, w = dataset.images.shape
    labels = plain(f" Labels: {', '.join(dataset.labels)}.") if dataset.labels else ""
    yield Box([f"**{HOSTED_TITLE}**", caption(f"{count:,} images of {h} × {w}.{labels}")], gap=None)
    yield html(_samples(dataset, HOSTED_TITLE))


def no_samples(reason: str) -> str:
    return inline.row([inline.gap(reason)], "samples")


@shared.remember
def samples(name: str) -> str:
    return _samples(cached_dataset(name), BUILT_IN[name].title)


def _samples(dataset: Dataset, title: str) -> str:
    count = len(dataset.images)
    chosen = dataset.images[np.random.default_rng(3).choice(count, min(SAMPLES, count), False)]
    return inline.row(
        [inline.picture(image, f"A sample from {title}") for image in chosen], "samples"
    )
