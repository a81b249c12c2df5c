"""Compare the two recognition methods on each set, and for a visitor who enrols."""

from collections.abc import Iterable

import numpy as np

from pca_core import InputError, load_dataset
from pca_core.arrays import Array, Pixels
from pca_core.recognition.demonstration import demonstration
from pca_core.runtime.paths import data_folder
from studies.open_set import other_things
from studies.within_person import (
    as_visitor,
    at_random,
    cropped,
    london_photos,
    on_the_page,
    open_set,
    through_enrol,
)


def visitors() -> None:
    """Print the rates for a visitor from Yale and from London, beside the aligned ORL faces."""
    aligned = load_dataset("orl-aligned")
    yale = load_dataset("yale")
    crops = cropped(yale.images, aligned)
    names = yale.labels["subject"]
    files = (data_folder() / f"{kind}_front.zip" for kind in ("neutral", "smiling"))
    london = np.concatenate([cropped(london_photos(file), aligned) for file in files])
    plain = demonstration(aligned).recogniser
    faces = np.mean(plain.judge(crops) != "not a face")
    refused = np.mean(plain.judge(other_things(aligned.images.shape[1:])) == "not a face")
    print(f"Yale crops that are faces {faces:.1%}; things that are not {refused:.1%}")
    trials: dict[str, tuple[Pixels, Array, Iterable[Array]]] = {
        "Yale, the normal photo": (crops, names, np.argwhere(yale.labels["condition"] == "normal")),
        "Yale, any one photo": (crops, names, at_random(names, 1, 3)),
        "Yale, any three photos": (crops, names, at_random(names, 3, 3)),
        "Yale, any eight photos": (crops, names, at_random(names, 8, 3)),
        "London, the neutral photo": (london, np.tile(np.arange(102), 2), np.arange(102)[:, None]),
    }
    runs = [(title, on_the_page, trial) for title, trial in trials.items()]
    # This way fits again for every visitor, which is too slow for the other trials.
    runs.append(("Yale, the normal photo, by enrol", through_enrol, runs[0][2]))
    for title, way, trial in runs:
        known, passed = as_visitor(way(aligned), *trial)
        print(f"{title}: {known:.1%} known and {passed:.1%} pass")


if __name__ == "__main__":
    try:
        for name in ("orl", "yale", "yale-b", "london"):
            shares = open_set(load_dataset(name), 3 if name == "yale-b" else 10)
            print(name, *(f"{named:.1%} and {refused:.1%};" for named, refused in shares))
        visitors()
    except (InputError, FileNotFoundError) as error:
        print(error)
