"""This topic shows how the people in the training set decide who is rebuilt well."""

import html as markup

from pages.beyond.figures import WORKING, judged
from pages.browser import naming
from pages.view import inline
from pages.view.blocks import View, caption, html, info
from pages.view.choices import Choices
from pages.view.panels import controls, finding
from pages.view.text import plain
from pca_core import Dataset
from pca_core.beyond import whose
from pca_core.beyond.whose import Comparison, GroupError, Groups

LEAD = (
    "A basis learns **only from its training set**. Choose who is in it, and see whom it "
    "rebuilds well."
)
LONDON = "london-aligned"
LONDON_LABELS = ("ethnicity", "gender")
NO_GROUPS = (
    f"This needs a label with two groups of {whose.FOLDS} or more. "
    "Choose the aligned London set, which is on the Data page, or another with labels."
)


def view(dataset: Dataset, choices: Choices) -> View:
    labels = sorted(dataset.labels, key=lambda label: label == "subject")
    if on_london := dataset.name == LONDON:
        labels = list(LONDON_LABELS)
    labels = [label for label in labels if len(whose.groups_of(dataset, label).values) > 1]
    if not labels:
        yield info(NO_GROUPS)
        return
    # By place, so that a link names nothing of a private set.
    titles = {str(i): naming.label_title(dataset, label) for i, label in enumerate(labels)}
    by = choices.select("Groups by", "groups", titles)
    groups = whose.groups_of(dataset, label := labels[int(by.value)])
    names = [naming.group_name(dataset, label, value).replace("_", " ") for value in groups.values]
    options = {str(i): f"Only: {name}" for i, name in enumerate(names)} | {"all": "All groups"}
    who = choices.select("In the basis", "basis", options)
    k = choices.steps("k", "depth", whose.KS, 50)
    yield controls(choices, by, who, k)
    yield WORKING
    only = None if who.value == "all" else int(who.value)
    chosen, mixed = whose.compare(dataset, label, only)

    bases = {"This basis": chosen} | ({"An even mix": mixed} if mixed else {})
    yield html(_cards(names, groups, {name: b.scores[int(k.value)] for name, b in bases.items()}))
    yield finding(_finding(list(map(plain, names)), chosen, mixed, only, int(k.value)))
    yield caption(_method(groups, chosen, int(k.value), on_london))


def _cards(names: list[str], groups: Groups, bases: dict[str, list[GroupError]]) -> str:
    most = max(score.interval[1] for scores in bases.values() for score in scores) or 1

    def bar(title: str, score: GroupError) -> str:
        low, high = score.interval
        ends = (f"{100 * value / most:.1f}%" for value in (score.error, low, high))
        style = "--error: {}; --low: {}; --high: {}".format(*ends)
        text = f"{title}: <b>{score.error:.1f}</b> <small>({low:.1f}–{high:.1f})</small>"
        return f'<p>{text}<i style="{style}"></i></p>'

    def card(place: int, name: str) -> str:
        unit = ("person", "people") if groups.of_people else ("image",)
        pair = zip(next(iter(bases.values()))[place].pair, ("Left out", "Rebuilt"), strict=True)
        cells = [inline.captioned(inline.picture(i, f"{what}: {name}"), what) for i, what in pair]
        size = naming.counted(groups.sizes[place], *unit)
        bars = "".join(bar(title, scores[place]) for title, scores in bases.items())
        head = f"<p><b>{markup.escape(name)}</b> <small>{size}</small></p>"
        return f"<div>{head}{inline.row(cells, 'figures')}{bars}</div>"

    return f'<div class="group-cards">{"".join(card(*pair) for pair in enumerate(names))}</div>'


def _finding(
    names: list[str], chosen: Comparison, mixed: Comparison | None, only: int | None, k: int
) -> str:
    scores = chosen.scores[k]
    if mixed is None or only is None:
        best, worst = (pick(scores, key=lambda score: score.error) for pick in (min, max))
        overlap = best.interval[1] >= worst.interval[0]
        return (
            f"The error runs from {best.error:.1f} ({names[scores.index(best)]}) to "
            f"{worst.error:.1f} ({names[scores.index(worst)]}). Their intervals "
            + ("**overlap**, so this may be chance." if overlap else "**do not overlap**.")
        )
    pairs = [(a.error, b.error) for a, b in zip(scores, mixed.scores[k], strict=True)]
    other = max(set(range(len(pairs))) - {only}, key=lambda i: pairs[i][0] - pairs[i][1])
    own, others = (
        f"**{judged(*pairs[i], 'better', 'about as well', 'worse', 0.1)}** "
        "({:.1f} against {:.1f})".format(*pairs[i])
        for i in (only, other)
    )
    return (
        f"Compared with an even mix of as many images, this basis rebuilds its own group {own}. "
        f"The group that loses most by the change, “{names[other]}”, is rebuilt {others}."
    )


def _method(groups: Groups, chosen: Comparison, k: int, on_london: bool) -> str:
    units = "people" if groups.of_people else "images"
    rank = naming.counted(chosen.rank, "eigenface")
    notes = [
        "Errors are in levels from 0 to 255, with 95 % intervals. They are measured on "
        f"{units} outside the training set, by {whose.FOLDS}-fold cross-validation. "
        f"A basis has about {chosen.images} images"
        + (f", and so only {rank}." if chosen.rank < k else "."),
        f"The smallest group has {min(groups.sizes)} {units}: that is enough to show what this "
        "basis does, but too few to say much about a group.",
    ]
    if groups.others:
        notes.append(f"Only the largest groups are shown, which leaves out {groups.others}.")
    if on_london:
        notes.append("People chose their own labels, and each label covers very different faces.")
    return " ".join(notes)
