"""Add pictures or labels to a set. The pictures in it keep their names and their places."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.images.photos import Claim
from pca_core.importing.apply import newcomers
from pca_core.importing.apply.corrections import Corrections, chosen_people
from pca_core.importing.propose.grouping import Grouping, Says, as_text
from pca_core.importing.propose.labels_from_arrays import Rows, labels_from_arrays
from pca_core.importing.propose.labels_from_lists import filled_in, labels_from_lists
from pca_core.importing.propose.labels_from_paths import EACH_PHOTO
from pca_core.importing.propose.names import PART
from pca_core.importing.propose.proposal import Proposal, proposal_for
from pca_core.importing.propose.which_arrays import may_be_images, part_of
from pca_core.importing.propose.which_pictures import all_variables
from pca_core.importing.propose.who_is_who import Who
from pca_core.importing.read.files import Contents
from pca_core.importing.read.skipped import Skipped, list_skipped


def added(
    proposal: Proposal, corrections: Corrections, contents: Contents, claim: Claim = lambda _: None
) -> Proposal:
    """Return the proposal with more pictures or labels. The same corrections still apply to it."""
    who = proposal.who
    if (chosen := chosen_people(proposal, corrections)) and chosen.label != EACH_PHOTO:
        others = [g for g in (who.people, *who.candidates) if g and g.label != chosen.label]
        proposal = replace(proposal, who=Who(chosen, who.why, others))
    if not len(contents.photos) and (labelled := _with_labels(proposal, contents, claim)):
        return labelled
    return _with_pictures(proposal, newcomers.proposed(contents, proposal.pictures, claim))


def _with_labels(proposal: Proposal, contents: Contents, claim: Claim) -> Proposal | None:
    """Return the proposal with more labels, or None if the contents are pictures instead."""
    pictures = proposal.pictures
    source = pictures.source
    new: Sequence[Grouping] = []
    skipped: Skipped = []
    if pictures.album.files:
        new, skipped = labels_from_lists(pictures.album.files, contents.tables)
    if not new:
        variables, slips = all_variables(contents, claim, has_pictures=True)
        # Photos are sorted by us, so a label that names no files cannot follow their order.
        if pictures.album.is_stack:
            new, unused = labels_from_arrays(variables, _rows_of_parts(proposal))
            skipped = [*unused, *slips]
        if any(may_be_images(v) and not _is_one_hot(v.values) for v in variables):
            return None
        new = [grouping for grouping in new if grouping.label != "part"]
        source = source and replace(source, variables=[*source.variables, *variables])
    if not new:
        reasons = list_skipped([*skipped, *contents.skipped])
        raise InputError(f"No images or labels were found. {reasons}".strip())

    pictures = replace(
        pictures,
        labels=_merged(pictures.labels, new),
        skipped=[*pictures.skipped, *skipped],
        source=source,
    )
    who = proposal.who
    if not who.people:
        return proposal_for(pictures)
    labels = _merged(proposal.labels, new)
    known = {grouping.label for grouping in proposal.labels}
    offered = [g for g in labels if g.label not in known and g.says > Says.NOT_PEOPLE]
    people = _merged([who.people], new)[0]
    return Proposal(pictures, labels, Who(people, who.why, [*offered, *who.candidates]))


def _with_pictures(proposal: Proposal, late: Proposal) -> Proposal:
    before = len(proposal.album)
    album, places, faceless = newcomers.appended(proposal.album, late.album)
    theirs = {_meaning(g.label): g.values[places] for g in late.pictures.labels}
    blank = np.full(len(places), np.nan)
    names = late.who.people.values[places] if late.who.people else blank

    def extended(grouping: Grouping, otherwise: Array) -> Grouping:
        values = filled_in(None, len(album), np.arange(before), grouping.values)
        more = theirs.get(_meaning(grouping.label), otherwise)
        values = filled_in(values, len(album), np.arange(before, len(album)), more)
        return replace(grouping, values=values)

    labels = [extended(grouping, blank) for grouping in proposal.labels]
    own_part, late_part = _only_part(proposal), _only_part(late)
    if own_part and late_part and own_part != late_part:
        parts = np.repeat([own_part, late_part], [before, len(places)])
        labels.append(Grouping("The part of the set", "part", parts, Says.NOT_PEOPLE))

    who = proposal.who
    people = who.people and extended(who.people, names)
    people = people and newcomers.apart_from_namesakes(people, album, before)
    pictures = replace(
        proposal.pictures,
        album=album,
        labels=labels,
        skipped=[*proposal.pictures.skipped, *late.pictures.skipped, *faceless],
        remark=proposal.pictures.remark or late.pictures.remark,
        source=None,  # reading the arrays another way would drop the newcomers
    )
    candidates = [extended(grouping, names) for grouping in who.candidates]
    return Proposal(pictures, labels, Who(people, who.why, candidates))


def _merged(old: Sequence[Grouping], new: Sequence[Grouping]) -> list[Grouping]:
    """Return the old labels and then the new. One of an old name may only fill in blanks."""
    labels = {grouping.label: grouping for grouping in old}
    by_meaning = {_meaning(grouping.label): grouping for grouping in old}
    for grouping in new:
        if not (earlier := by_meaning.get(_meaning(grouping.label))):
            labels[grouping.label] = grouping
            continue
        both = (earlier.codes >= 0) & (grouping.codes >= 0)
        if (as_text(earlier.values[both]) != as_text(grouping.values[both])).any():
            label = f"{grouping.label} (added)"
            labels[label] = replace(grouping, title=f"The label “{label}”", label=label)
            continue
        blanks = np.flatnonzero(earlier.codes < 0)
        values = filled_in(earlier.values, len(both), blanks, grouping.values[blanks])
        labels[earlier.label] = replace(earlier, values=values)
    return list(labels.values())


def _meaning(label: str) -> str:
    """Return a label's name without its part, so that y_test continues y_train."""
    return PART.sub("", label).strip("._ -").casefold()


def _only_part(proposal: Proposal) -> str:
    """Return the part, such as "train", if all the pictures are from one array that names it."""
    source = proposal.pictures.source
    has_label = any(grouping.label == "part" for grouping in proposal.labels)
    return part_of(source.chosen.parts[0])[0] if source and not has_label else ""


def _rows_of_parts(proposal: Proposal) -> list[Rows]:
    parts = next((grouping for grouping in proposal.labels if grouping.label == "part"), None)
    if not parts or (parts.codes < 0).any():
        return [Rows(np.arange(len(proposal.album)), _only_part(proposal))]
    return [Rows(np.flatnonzero(parts.codes == i), name) for i, name in enumerate(parts.names)]


def _is_one_hot(values: Array) -> bool:
    return values.ndim == 2 and values.min() == 0 and values.sum() in values.shape
