"""Run a page with one setting after another, as visitors would, and write what it shows."""

import json
import math
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any

from pages.site.files import Files
from pages.site.rendering import Renderer, stops_of
from pages.view.blocks import Box, View, caption
from pages.view.choices import COLOUR, OF_THE_DEVICE, Choices, Control
from pages.view.credit import credit
from pages.view.feature import EVERY_SECTION, Feature, SitePlan
from pca_core import Dataset
from pca_core.datasets.reduced import without_colour

MOST_STOPS = 7  # of a slider with many

Link = dict[str, str]


@dataclass(frozen=True)
class Scope:
    """This is what the site holds, so that nothing on it leads to anything else."""

    pages: tuple[str, ...]
    sets: tuple[str, ...]


@dataclass
class Recorded(Choices):
    """Notes each choice that a view makes."""

    static: bool = True
    made: dict[str, tuple[str, str]] = field(default_factory=dict)  # its value and its default
    options: dict[str, list[str]] = field(default_factory=dict)  # of each choice from a list

    def remember(self, name: str, value: object, default: object = None) -> None:
        super().remember(name, value, default)
        self.made[name] = str(value), str(default)

    def select(
        self,
        label: str,
        name: str,
        options: Mapping[str, str],
        default: str | None = None,
        private: bool = False,
    ) -> Control[str]:
        self.options[name] = list(options)
        return super().select(label, name, options, default, private)


@dataclass
class States:
    """These are the stored states of one page, for one set."""

    # For each: the choices that were made in it, and the address of its HTML.
    index: list[tuple[dict[str, tuple[str, str]], str]] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)  # choices of which some values have no state


def states_of(
    feature: Feature, plan: SitePlan, dataset: Dataset, is_first: bool, files: Files, scope: Scope
) -> States:
    """Find a page's states by a breadth-first search from the defaults, one choice at a time."""
    states = States()
    absent = () if is_first else plan.first_set_only
    if EVERY_SECTION in absent:
        return states
    start = {} if is_first else dict(plan.other_sets_open)
    waiting = deque[tuple[Link, str]]([(start, "")])  # each link, and the choice that led to it
    queued = {_key(start)}
    written = set()
    counts = Counter[object]()  # by section
    figures = dict[int, tuple[object, str]]()
    while waiting:
        link, changed = waiting.popleft()
        section = tuple(link.get(name) for name in (*plan.sections, COLOUR))
        if counts[section] >= plan.more_states.get(section[0] or "", plan.most_states or math.inf):
            states.left_out.add(changed)
            continue
        choices = Recorded(dict(link), sets=scope.sets)
        renderer = Renderer(files, plan, scope.pages, figures)
        html = renderer.html(_view(feature, dataset, choices))
        if _key(choices.shown) in written:
            continue
        written.add(_key(choices.shown))
        counts[section] += 1
        states.index.append((choices.made, files.json(json.dumps(files.with_pictures(html)))))

        usual = {name: default for name, (_, default) in choices.made.items()}
        for name, value in _changes(choices, renderer, plan):
            other = _changed(choices, plan, name, value)
            if name in plan.left_out or f"{name}={value}" in plan.left_out:
                states.left_out.add(name)
            elif any((usual | other).get(each) in absent for each in plan.sections):
                continue
            elif _key(other) not in queued:
                queued.add(_key(other))
                waiting.append((other, name))
        states.left_out |= {c.name for c in renderer.controls if len(_values(c)) < len(stops_of(c))}
    return states


def _view(feature: Feature, dataset: Dataset, choices: Recorded) -> View:
    if dataset.is_colour:
        switch = choices.toggle("Colour", COLOUR, default=True)
        dataset = dataset if switch.value else without_colour(dataset)
        yield Box([Box([switch], "rgb")], "set-notices")
    choices.credit = credit(dataset)
    yield from feature.screen(dataset, choices)
    if choices.credit:
        yield Box([caption(choices.credit)], "credit")


def _changes(choices: Recorded, renderer: Renderer, plan: SitePlan) -> Iterator[tuple[str, str]]:
    """Return the changes that a visitor could make next, taking turns among the controls."""
    each = [[(control.name, value) for value in _values(control)] for control in renderer.controls]
    # What describes the device may have no control either.
    for name in choices.made:
        if name in OF_THE_DEVICE or name in plan.by_link:
            each.append([(name, value) for value in choices.options.get(name, ("0", "1"))])
    for changes in renderer.changes:
        each += [[(name, value)] for name, value in changes.items() if value]
    return filter(None, chain(*zip_longest(*each)))


def _changed(choices: Recorded, plan: SitePlan, name: str, value: str) -> Link:
    """Return the link after one change. Another section opens on its own defaults."""
    link = dict(choices.shown)
    if name in (sections := (*plan.sections, COLOUR)):
        link = {section: link[section] for section in sections if section in link}
    link[name] = value
    if name in choices.made and value == choices.made[name][1]:
        del link[name]
    return link


def _values(control: Control[Any]) -> list[str]:
    values = list(stops_of(control))
    step = math.ceil(len(values) / MOST_STOPS) if control.kind == "slider" else 1
    return values[::-step] if step > 1 else values


def _key(link: Link) -> frozenset[tuple[str, str]]:
    return frozenset(link.items())
