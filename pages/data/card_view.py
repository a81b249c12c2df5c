"""What a built-in set's card says and shows."""

import numpy as np

from pages.shared import inline
from pages.shared.blocks import Box, caption
from pages.shared.text import plain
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


def no_samples(reason: str) -> str:
    return inline.row([inline.gap(reason)], "samples")


@shared.remember
def samples(name: str) -> str:
    images = cached_dataset(name).images
    chosen = images[np.random.default_rng(3).choice(len(images), SAMPLES, replace=False)]
    alt = f"A sample from {BUILT_IN[name].title}"
    return inline.row([inline.picture(image, alt) for image in chosen], "samples")
