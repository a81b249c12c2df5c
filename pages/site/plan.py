"""Which views the site holds, and how many of their settings are computed beforehand."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Plan:
    sections: tuple[str, ...]  # choices of which every value is there, as tabs are
    states: int  # the most in one section, those nearest to its defaults first
    files: tuple[str, ...] = ()  # that its parts fetch of a set, beyond the usual ones
    skipped: tuple[str, ...] = ()  # choices, or "choice=value", that need the app
    # Sections that are too slow or too large to compute for any set but the first.
    first_set_only: tuple[str, ...] = ()
    more_states: Mapping[str, int] = field(default_factory=dict)  # for some sections


USUAL_FILES = ("manifest.json", "basis.bin", "thumbnails.jpg")
LOCAL = ("x", "y")  # choices that the browser applies by itself
EVERY_SECTION = "*"

PLANS = {
    "explore": Plan(("view",), 220, ("face.json", "columns.json")),
    "your-face": Plan(("_photo", "_mirror", "detail"), 2),
    "learn": Plan(
        ("chapter",),
        14,
        ("face.json", "small.json", "pixels.bin", "jpegs.json"),
        skipped=("digits",),
    ),
    "mix": Plan((), 1, ("face.json", "weights.json")),
    "recognise": Plan(
        ("task",),
        13,
        ("face.json",),
        skipped=("components", "split=random"),
        first_set_only=("probe",),
    ),
    "beyond": Plan(
        ("topic",),
        5,
        ("face.json",),
        skipped=("person", "example", "groups"),
        first_set_only=(EVERY_SECTION,),
        more_states={"curved": 12, "repair": 6, "incremental": 10},
    ),
    "track": Plan((), 1, ("face.json",), first_set_only=(EVERY_SECTION,)),
}
