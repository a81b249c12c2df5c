"""Measure distances to enrolled photos, and set the threshold for a known person.

Weights alone cannot tell. With few people enrolled, the eigenfaces rebuild little of a new face,
and what they keep resembles somebody. So the angle is taken between whole pictures.

To set the threshold, up to MOST_TRIED enrolled photos each play a probe twice:

1. Left out with its copies, a photo is a known person's. OWN_ACCEPTED of these should pass.
2. Left out with all photos of its person, it is a stranger's. The threshold is lowered, if need
   be, until at most STRANGERS_ACCEPTED of these pass. `strictness` lowers it for few people.

With one photo each, only the second test is possible, and with one person, only the first.
"""

import numpy as np

from pca_core.arrays import Array, Floats
from pca_core.recognition.matching import Matcher

OWN_ACCEPTED = 0.95
STRANGERS_ACCEPTED = 0.15
FEWEST_PEOPLE = 8  # the mean of fewer is too much like each of them to measure angles from
MOST_TRIED = 500
DOUBT = 1.35  # in people: see `strictness`
ENOUGH = 25  # likewise
ALONE_ACCEPTED = 0.5  # of a person's own photos, if nobody else can play a stranger


def distance(image: Array, other: Array, mean: Floats | None) -> float:
    """Return 1 - cos of the angle between images, seen from the mean face or a flat tone."""
    a, b = (
        (x - (x.mean(axis=(0, 1), dtype=float) if mean is None else mean)).ravel()
        for x in (image, other)
    )
    lengths = np.linalg.norm(a) * np.linalg.norm(b)
    return max(0.0, float(1 - a @ b / lengths)) if lengths else 1.0


def has_many_people(subjects: Array) -> bool:
    return len(np.unique(subjects)) >= FEWEST_PEOPLE


def strictness(people: Array) -> float:
    """Return the factor, at most 1, for a threshold that these photos have set as strangers.

    A few enrolled people say little about how near the next stranger may come. With two, there is
    one distance, and two strangers in three come nearer than that to one of them. More photos
    of the same people help less than more people do.
    """
    evidence = np.sqrt(len(np.unique(people)) * len(people))
    return float(1 - DOUBT / (evidence + 0.5)) if evidence < ENOUGH else 1.0


def known_within(images: Array, matcher: Matcher, twins: Array, misfiled: Array) -> float:
    """Each photo plays a probe twice: set aside alone, and with its whole person, as a stranger.

    The threshold lets nearly all of the first kind pass, unless too many of the second would.
    A `misfiled` photo plays no part: its twin would be a stranger at a distance of 0.
    """
    subjects = matcher.subjects
    total = images.sum(axis=0, dtype=np.float64)
    many = has_many_people(subjects)

    def without(aside: Array, probe: int) -> float:
        mean = (total - images[aside].sum(axis=0, dtype=float)) / (~aside).sum() if many else None
        apart = matcher.distances(matcher.points[[probe]])[0]
        nearest = np.where(aside | misfiled, np.inf, apart).argmin()
        return distance(images[probe], images[nearest], mean)

    tried = np.random.default_rng(0).permutation(np.flatnonzero(~misfiled))[:MOST_TRIED]
    people = subjects[~misfiled]
    photos = twins[~misfiled]
    repeated = [i for i in tried if ((people == subjects[i]) & (photos != twins[i])).any()]
    own = [without(twins == twins[i], i) for i in repeated]
    strangers = [
        without(subjects == subjects[i], i) for i in tried if (people != subjects[i]).any()
    ]
    limits = []
    if own:
        limits.append(np.quantile(own, OWN_ACCEPTED if strangers else ALONE_ACCEPTED))
    if strangers:
        different = people[np.unique(photos, return_index=True)[1]]
        limits.append(np.quantile(strangers, STRANGERS_ACCEPTED) * strictness(different))
    return max(float(min(limits, default=0)), 1e-9)
