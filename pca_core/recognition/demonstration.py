"""Build a recogniser for a set, and test pictures of every kind to try it on."""

from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array, Pixels, read_only
from pca_core.datasets.twins import twins_in
from pca_core.images.dataset import Dataset
from pca_core.recognition import splits
from pca_core.recognition.non_faces import non_faces
from pca_core.recognition.recogniser import Recogniser, enrol_with
from pca_core.runtime.cache import shared
from pca_core.runtime.fits import cached_model

K = 50
MOST_PROBES = 150  # of each kind
STRANGERS = 0.25  # of the people


@dataclass(frozen=True, eq=False)
class Demonstration:
    enrolled: Array  # indices in the set
    tested: Array  # other photos of the enrolled people
    strangers: Array
    things: list[str]  # what each non-face shows
    probes: Pixels  # tested, strangers and non-faces, in that order
    steps: list[Recogniser]  # the default method, and then each step of the within-person one

    @property
    def recogniser(self) -> Recogniser:
        return self.steps[0]


@shared.remember
def demonstration(dataset: Dataset) -> Demonstration:
    subjects = splits.subjects_of(dataset)
    twins = twins_in(dataset)
    people = np.array(list(dict.fromkeys(subjects[splits.is_named(dataset)].tolist())))
    is_stranger = np.isin(subjects, people[len(people) - int(STRANGERS * len(people)) :])
    # Where photos are in order of their lighting, the first half would all be lit from one side.
    split = splits.by_photo(dataset, seed=0 if "lighting" in dataset.labels else None)
    enrolled = split.enrolled & ~is_stranger
    unseen = ~np.isin(twins, twins[enrolled]) & (dataset.origins == np.arange(len(twins)))
    unseen &= splits.is_named(dataset)
    tested, strangers = (_some(unseen & (is_stranger == wanted)) for wanted in (False, True))

    gallery = dataset.subset(enrolled)
    recogniser = enrol_with(
        cached_model(gallery), gallery.images, subjects[enrolled], K, twins_in(gallery)
    )
    others, things = non_faces(dataset.images.shape[1:])
    probes = read_only(np.concatenate([dataset.images[tested], dataset.images[strangers], others]))
    steps = [recogniser, *recogniser.stronger()]
    return Demonstration(np.flatnonzero(enrolled), tested, strangers, things, probes, steps)


def _some(chosen: Array) -> Array:
    """Return some of the chosen images, shuffled so that a row of probes shows several people."""
    return np.random.default_rng(0).permutation(np.flatnonzero(chosen))[:MOST_PROBES]
