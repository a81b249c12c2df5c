"""Writes one page's states for every set, and says what had to be left out."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pages.server.payloads import CODE, styles_in
from pages.site.files import Files
from pages.site.states import states_of
from pages.view.choices import COLOUR
from pages.view.feature import EVERY_SECTION, Feature, SitePlan
from pca_core import Dataset


@dataclass(frozen=True)
class WrittenPage:
    facts: dict[str, object]  # what `js/site.js` knows of it
    remarks: list[str]


def write_page(
    feature: Feature, plan: SitePlan, sets: Sequence[Dataset], folder: Path
) -> WrittenPage:
    indexes = {}
    needs = {}  # for each set, the list of all that the page's controls can ask for
    left_out = set[str]()
    sheets = b"".join(CODE[name] for name in styles_in(feature.folder))
    styles = Files(folder).json(json.dumps(sheets.decode()))
    for dataset in sets:
        files = Files(folder)
        states = states_of(feature, plan, dataset, dataset is sets[0], files)
        left_out |= states.left_out
        if states.index:
            indexes[dataset.name] = files.json(json.dumps(states.index))
            needs[dataset.name] = files.json(json.dumps([styles, *files.needed]))
    facts: dict[str, object] = {
        "title": feature.title,
        "indexes": indexes,
        "needs": needs,
        "styles": styles,
        "sections": [*plan.sections, COLOUR],
        "firstSetOnly": plan.first_set_only,
        "opensAligned": plan.opens_aligned,
        "steps": feature.steps,
        "canBeBare": feature.can_be_bare,
    }
    return WrittenPage(facts, list(_remarks(plan, left_out)))


def _remarks(plan: SitePlan, left_out: set[str]) -> Iterator[str]:
    if left_out:
        yield f"Some values of these settings need the app: {', '.join(sorted(left_out))}."
    if plan.first_set_only:
        what = "It is" if EVERY_SECTION in plan.first_set_only else "Some of it is"
        yield f"{what} written for the first set only."
    for kind, most in plan.most_files.items():
        yield f"Its {kind.partition('.')[0]} are written for the first {most} images only."
