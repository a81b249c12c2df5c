"""These trials measure the three verdicts of the recogniser on the ORL faces."""

import numpy as np
import skimage.data
from PIL import Image

from pca_core import Dataset, enrol
from pca_core.arrays import Array, Floats, Pixels
from pca_core.recognition import splits
from pca_core.recognition.non_faces import patches

THINGS = "brick grass gravel coffee chelsea rocket moon coins text page clock hubble_deep_field"
GALLERIES = [(2, 5), (5, 5), (10, 5), (30, 5), (10, 1), (30, 1)]  # people, and photos of each


def other_things(size: tuple[int, ...] = (112, 92)) -> Pixels:
    """Return 40 patches from each of twelve of scikit-image's photos, which show no faces."""
    photos = (Image.fromarray(getattr(skimage.data, name)()) for name in THINGS.split())
    return np.concatenate(
        [patches(np.array(photo.convert("L")), size, 40, i) for i, photo in enumerate(photos)]
    )


def stranger_choices() -> list[Array]:
    """Return eleven choices of strangers: people 31 to 40, and ten random draws.

    The draws played no part in designing the thresholds.
    """
    draws = [np.random.default_rng(200 + seed).permutation(40)[:10] + 1 for seed in range(10)]
    return [np.arange(31, 41), *draws]


def open_set_rates(orl: Dataset, strangers: Array, things: Pixels) -> list[float]:
    subjects = orl.labels["subject"]
    first = splits.by_photo(orl).enrolled
    outside = np.isin(subjects, strangers)
    recogniser = enrol(orl.images[first & ~outside], subjects[first & ~outside])
    verdicts = recogniser.judge(orl.images)
    return [
        float(np.mean(verdicts[~first & ~outside] == "known")),
        float(np.mean(verdicts[outside] != "known")),
        float(np.mean(verdicts[outside] != "not a face")),
        float(np.mean(recogniser.judge(things) == "not a face")),
    ]


def gallery_rates(orl: Dataset, people: int, photos: int, step: int = 1) -> Floats:
    """Return the shares of own photos accepted and of strangers rejected, over ten draws of people.

    Only every `step`-th stranger is tried.
    """
    subjects = orl.labels["subject"]
    first = np.arange(400) % 10 < photos
    rates = []
    for seed in range(10):
        inside = np.isin(subjects, np.random.default_rng(300 + seed).permutation(40)[:people] + 1)
        judge = enrol(orl.images[inside & first], subjects[inside & first]).judge
        own = orl.images[inside & ~first]
        strangers = orl.images[~inside][seed % step :: step]
        rates.append([np.mean(judge(own) == "known"), np.mean(judge(strangers) != "known")])
    return np.mean(rates, axis=0)
