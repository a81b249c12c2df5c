"""Apply what the user has said about who is who, which overrules every guess."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pca_core.arrays import Array
from pca_core.errors import InputError
from pca_core.importing.propose.grouping import SUBJECT_COLUMN, Grouping, as_text
from pca_core.importing.propose.labels_from_paths import each_photo, groupings_by_path
from pca_core.importing.propose.proposal import Proposal
from pca_core.importing.spelling import one_spelling

NOBODY = "nobody"

Subject = str | Callable[[str], object]


@dataclass(frozen=True)
class Corrections:
    grouping: str | None = None  # the label of the one that is the people, if not the proposal's
    renamed: Mapping[str, str] = field(default_factory=dict)  # from that grouping's names
    moved: Mapping[int, str] = field(default_factory=dict)  # from a photo's place to its person

    def with_name(self, old: str, new: str) -> "Corrections":
        """Rename a person. If somebody has the new name already, the two are merged."""
        renamed = {key: new if name == old else name for key, name in self.renamed.items()}
        moved = {photo: new if name == old else name for photo, name in self.moved.items()}
        return replace(self, renamed={old: new} | renamed, moved=moved)

    def with_photo(self, photo: int, person: str) -> "Corrections":
        """Move a photo to a person, who may be a new one."""
        return replace(self, moved={**self.moved, photo: person})


def alternatives(proposal: Proposal) -> list[Grouping]:
    """Return all that the user may choose as the people, the likeliest first."""
    album = proposal.album
    who = proposal.who
    listed = [*filter(None, [who.people]), *who.candidates, *proposal.labels]
    listed.append(each_photo([album.name(index) for index in range(len(album))]))
    listed.append(Grouping("No people", NOBODY, np.full(len(album), "")))
    by_label: dict[str, Grouping] = {}
    for grouping in listed:
        by_label.setdefault(grouping.label, grouping)
    return list(by_label.values())


def chosen_people(proposal: Proposal, corrections: Corrections) -> Grouping | None:
    """Return the grouping that is the people, before any renaming."""
    if corrections.grouping is None:
        return proposal.who.people
    chosen = _grouping_called(proposal, corrections.grouping)
    return chosen if chosen.count else None


def labels_of(proposal: Proposal, corrections: Corrections) -> dict[str, Array]:
    """Return the set's labels, with `subject` if there are people."""
    people = chosen_people(proposal, corrections)
    labels = {grouping.label: grouping.values for grouping in proposal.labels}
    if (proposed := proposal.who.people) and (not people or people.label != proposed.label):
        labels.setdefault(proposed.label, proposed.values)
    if not people:
        return labels
    subjects = people.values
    is_edited = corrections.renamed or corrections.moved
    if is_edited or (subjects.dtype.kind in "fU" and not proposal.album.stored):
        names = [corrections.renamed.get(name, name) for name in spelt_names(people)]
        subjects = np.array([corrections.moved.get(i, name) for i, name in enumerate(names)])
    if people.label != SUBJECT_COLUMN:
        return {"subject": subjects, **labels}
    labels[SUBJECT_COLUMN] = subjects
    return {"subject" if name == SUBJECT_COLUMN else name: v for name, v in labels.items()}


def spelt_names(people: Grouping) -> list[str]:
    """Return each photo's name as text, with one spelling for each person."""
    return one_spelling(as_text(people.values).tolist())


def corrections_for(proposal: Proposal, subject: Subject | None) -> Corrections:
    """Return what `load_dataset(subject=)` asks for: a label, or a function of each file's path."""
    album = proposal.album
    if subject is None or (subject == "subject" and proposal.who.people):
        has_column = any(grouping.label == SUBJECT_COLUMN for grouping in proposal.labels)
        return Corrections(SUBJECT_COLUMN if subject and has_column else None)
    if not callable(subject):
        return Corrections(_grouping_called(proposal, subject).label)
    if not album.files:
        raise InputError("These images have no file names. Give subject a label’s name.")
    names = one_spelling(["" if name is None else str(name) for name in map(subject, album.files)])
    return Corrections(each_photo(album.files).label, moved=dict(enumerate(names)))


def _grouping_called(proposal: Proposal, label: object) -> Grouping:
    offered = alternatives(proposal)
    wanted = SUBJECT_COLUMN if label == "subject" else label
    for groupings in (offered, groupings_by_path(proposal.album.files)):
        if found := next((g for g in groupings if g.label == wanted), None):
            return found
    listed = ", ".join(repr(grouping.label) for grouping in offered)
    raise InputError(
        f"subject is {label!r}. Give one of {listed}, or a function from a file’s path to a name."
    )
