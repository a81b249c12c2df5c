"""Runs a page with one setting after another, as visitors would, and writes what it shows."""

import json
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from pages.shared.blocks import Box, View, caption
from pages.shared.choices import Control
from pages.shared.credit import credit
from pages.shared.feature import Feature
from pages.site.files import Files
from pages.site.linked import Recorded
from pages.site.plan import EVERY_SECTION, LOCAL, PLANS, Plan
from pages.site.rendering import Renderer, stops_of
from pca_core import Dataset
from pca_core.datasets.reduced import without_colour

MOST_STOPS = 7  # of a slider with many

Link = dict[str, str]


def index_of(feature: Feature, dataset: Dataset, is_first: bool, files: Files) -> list[Any]:
    """For each state: its choices, each as [value, default], and the address of its HTML."""
    plan, figures = PLANS[feature.path], dict[int, tuple[object, str]]()
    left_out = () if is_first else plan.first_set_only
    if EVERY_SECTION in left_out:
        return []
    start = {plan.sections[0]: "bench"} if "probe" in left_out else {}
    waiting, seen, counts, index = deque[Link]([start]), {_key(start)}, Counter[object](), {}
    while waiting:
        link = waiting.popleft()
        section = tuple(link.get(name) for name in (*plan.sections, "rgb"))
        if counts[section] >= plan.more_states.get(section[0] or "", plan.states):
            continue
        choices, renderer = Recorded(dict(link)), Renderer(files, plan.files, figures)
        html = renderer.html(_view(feature, dataset, choices))
        if (key := _key(choices.shown)) in index:
            continue
        counts[section] += 1
        index[key] = [choices.kept, files.json(json.dumps(files.with_pictures(html)))]
        for other in _neighbours(choices, renderer, plan):
            usual = {name: default for name, (_, default) in choices.kept.items()}
            is_left_out = any((usual | other).get(name) in left_out for name in plan.sections)
            if _key(other) not in seen and not is_left_out:
                seen.add(_key(other))
                waiting.append(other)
    return list(index.values())


def _view(feature: Feature, dataset: Dataset, choices: Recorded) -> View:
    if dataset.is_colour:
        switch = choices.toggle("Colour", "rgb", default=True)
        dataset = dataset if switch.value else without_colour(dataset)
        yield Box([Box([switch], "rgb")], "set-notices")
    choices.credit = credit(dataset)
    yield from (feature.static_screen or feature.screen)(dataset, choices)
    if choices.credit:
        yield Box([caption(choices.credit)], "credit")


def _neighbours(choices: Recorded, renderer: Renderer, plan: Plan) -> Iterator[Link]:
    """The links that differ by one choice, taking turns among the controls."""
    sections = {k: v for k, v in choices.shown.items() if k in (*plan.sections, "rgb")}
    hidden = [Control("toggle", "", name, False) for name in choices.kept if name == "_photo"]
    each = [[(c.name, v) for v in _values(c)] for c in (*renderer.controls, *hidden)]
    each += [[(k, v)] for changes in renderer.changes for k, v in changes.items() if v]
    for name, value in filter(None, chain(*zip_longest(*each))):
        if name in (*LOCAL, *plan.skipped) or f"{name}={value}" in plan.skipped:
            continue
        link = (sections if name in (*plan.sections, "rgb") else choices.shown) | {name: value}
        is_usual = choices.kept.get(name, ("", ""))[1] == value
        yield {k: v for k, v in link.items() if k != name or not is_usual}


def _values(control: Control[Any]) -> list[str]:
    values = list(stops_of(control))
    step = -(-len(values) // MOST_STOPS) if control.kind == "slider" else 1
    return values[::-step] if step > 1 else values


def _key(link: Link) -> frozenset[tuple[str, str]]:
    return frozenset(link.items())
