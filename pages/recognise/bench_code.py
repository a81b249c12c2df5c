"""Write the few lines of Python that repeat an experiment of the bench."""

import textwrap

from pca_core import Dataset
from pca_core.exports.snippets import loading
from pca_core.recognition.experiments import SEEDS, Experiment
from pca_core.recognition.splits import SplitRule


def code_for(dataset: Dataset, experiment: Experiment, k: int) -> str:
    """Return a program that prints the experiment's accuracy at this k."""
    rule, method = experiment.rule, experiment.method
    is_random = rule == SplitRule("random")
    values = {"train": rule.train, "test": rule.test}
    split = [repr(rule.by), *(f"{name}={v!r}" for name, v in values.items() if v is not None)]
    settings = {
        f"k={k}": True,
        "method='fisherfaces'": method.fisher,
        f"distance={method.distance!r}": True,
        f"skip={method.skip}": method.skip,
        f"neighbours={method.neighbours}": method.neighbours > 1,
        "whiten=True": method.whiten,
        "model=fit(images)": experiment.leak,
    }
    used = ", ".join(setting for setting, is_set in settings.items() if is_set)
    if is_random:
        split.append("seed=seed")
    body = (
        f"train, test = train_test(faces, {', '.join(split)})\n"
        f"recogniser = enrol(images[train], who[train], {used})\n"
        "accuracy = (recogniser.identify(images[test]) == who[test]).mean()\n"
    )
    if is_random:
        each = textwrap.indent(f"{body}accuracies.append(accuracy)\n", "    ")
        body = f"accuracies = []\nfor seed in range({SEEDS}):\n{each}"
        body += f"accuracy = sum(accuracies) / {SEEDS}\n"
    names = "enrol, fit, load_dataset" if experiment.leak else "enrol, load_dataset"
    return (
        f"from pca_core import {names}, train_test\n\n"
        f"faces = {loading(dataset)}\n"
        "images, who = faces.images, faces.labels['subject']\n"
        f"{body}print(f'{{accuracy:.1%}}')"
    )
