"""Lay out the page Recognise."""

from pages.recognise import enrolment
from pages.recognise.bench_view import bench_view
from pages.recognise.probe_view import explanation, probe_view
from pages.server import files_of_sets
from pages.shell import set_picker
from pages.view import on_device
from pages.view.blocks import Tabs, View, info, lead
from pages.view.choices import Choices
from pages.view.credit import credit
from pages.view.feature import Feature, SitePlan
from pages.view.text import plain
from pca_core import Dataset, InputError
from pca_core.datasets import cached_dataset
from pca_core.faces.alignment import find_frame
from pca_core.recognition import experiments
from pca_core.recognition.splits import SplitRule

LEAD = (
    "Turk and Pentland’s method of 1991: good for teaching, and **unfit for security or for "
    "identifying strangers**."
)
TASKS = {"probe": "Who is this?", "bench": "Experiment bench"}


def screen(dataset: Dataset, choices: Choices) -> View:
    task = choices.select("Task", "task", TASKS)
    if task.value == "probe" and not choices.static and enrolment.enrolled():
        dataset = cached_dataset(enrolment.BESIDE_VISITORS)
        choices.credit = credit(dataset)
    yield choices.connection(dataset)
    yield lead(LEAD)
    yield Tabs(task, _tab(task.value, dataset, choices))


def _tab(task: str, dataset: Dataset, choices: Choices) -> View:
    try:
        if task == "bench":
            choices.begin_view()
            yield from bench_view(dataset, choices)
            return
        if choices.static:
            yield from probe_view(dataset, choices)
        else:
            yield from probe_view(dataset, choices, enrolment.enrolled(), enrolment.probe())
            if frame := find_frame(dataset):
                yield from enrolment.ask(dataset, choices, frame)
        yield from explanation(dataset)
    except InputError as error:
        yield info(plain(str(error)))
        if not choices.static:
            yield set_picker.offer_default


def _default_set(choices: Choices) -> str | None:
    is_for_visitor = enrolment.enrolled() or on_device.set_if_given(choices)
    return enrolment.BESIDE_VISITORS if is_for_visitor else None


def _warm_up() -> None:
    files_of_sets.file(orl := cached_dataset("orl"), "steps.json")
    for rule in map(SplitRule, ("photo", "random")):
        experiments.curves(orl, experiments.Experiment(rule))
        experiments.pixel_accuracies(orl, rule)


RECOGNISE = Feature(
    "recognise",
    "Recognise",
    screen,
    site=SitePlan(
        sections=("task",),
        most_states=16,
        by_link=("drop",),
        left_out=("components", "split=random", "neighbours=2", "neighbours=7", "neighbours=9"),
        first_set_only=("probe",),
        other_sets_open={"task": "bench"},
        files=("face.json",),
    ),
    default_set=_default_set,
    uploads={enrolment.ENROLLED: "enrolled photos"},
    warm_up=_warm_up,
)
