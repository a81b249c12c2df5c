"""Write one page's states for every set, and say what had to be left out."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pages.browser import set_files
from pages.server.browser_code import CODE, styles_in
from pages.site.files import Files, Store
from pages.site.states import Scope, states_of
from pages.view.choices import COLOUR
from pages.view.feature import EVERY_SECTION, Feature, SitePlan
from pca_core import Dataset
from pca_core.datasets import varied


@dataclass(frozen=True)
class WrittenPage:
    facts: dict[str, object]  # what `js/site.js` knows of it
    remarks: list[str]


def write_page(
    feature: Feature, plan: SitePlan, sets: Sequence[Dataset], store: Store, scope: Scope
) -> WrittenPage:
    indexes = {}
    needs = {}  # for each set, the list of all that the page's controls can ask for
    left_out = set[str]()
    sheets = b"".join(CODE[name] for name in styles_in(feature.folder))
    styles = Files(store).json(json.dumps(sheets.decode()))
    for dataset in sets:
        is_for_photos = dataset.name == varied.NAME and dataset is not sets[0]
        if is_for_photos and plan.opens_aligned == "never":
            continue  # it would double the size of the site
        files = Files(store)
        own_plan = _for_photos(plan, dataset) if is_for_photos else plan
        states = states_of(feature, own_plan, dataset, dataset is sets[0], files, scope)
        left_out |= states.left_out
        if states.index:
            indexes[dataset.name] = files.json(json.dumps(states.index))
            ahead = [it for it in files.needed if not (is_for_photos and _is_late(it, dataset))]
            needs[dataset.name] = files.json(json.dumps([styles, *ahead]))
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


def _for_photos(plan: SitePlan, dataset: Dataset) -> SitePlan:
    """Leave out the derived copies, which no picker offers, and the scatter's other axes."""
    shown = len(dataset.originals)
    sheets = set_files.sheets_holding(dataset, shown)
    most = {"face.json": shown, "thumbnails.jpg": sheets, "columns.json": 1}
    return replace(plan, most_files={**plan.most_files, **most})


def _is_late(address: str, dataset: Dataset) -> bool:
    """Tell whether a file holds eigenfaces that should be fetched only when k asks for them."""
    part = re.search(r"/basis-(\d+)\.bin$", address)
    return part is not None and int(part[1]) >= set_files.parts_holding(dataset, varied.USUAL_K)


def _remarks(plan: SitePlan, left_out: set[str]) -> Iterator[str]:
    if left_out:
        yield f"Some values of these settings need the app: {', '.join(sorted(left_out))}."
    if plan.first_set_only:
        what = "It is" if EVERY_SECTION in plan.first_set_only else "Some of it is"
        yield f"{what} written for the first set only."
    for kind, most in plan.most_files.items():
        yield f"Its {kind.partition('.')[0]} are written for the first {most} images only."
