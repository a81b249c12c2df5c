"""Propose what a user's files mean, with the evidence and the alternatives."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pca_core.errors import InputError
from pca_core.images.dataset import UNNAMED
from pca_core.images.photos import Claim
from pca_core.importing.propose import names
from pca_core.importing.propose.exported import exported_pictures
from pca_core.importing.propose.grouping import SUBJECT_COLUMN, Grouping, Says, as_text
from pca_core.importing.propose.labels_from_paths import NAME, groupings_by_path
from pca_core.importing.propose.which_pictures import Hints, Pictures, pictures_in
from pca_core.importing.propose.who_is_who import Who, who_is_who
from pca_core.importing.read.album import Album
from pca_core.importing.read.files import Contents
from pca_core.importing.read.skipped import list_skipped

NO_HINTS = Hints()
MOST_CANDIDATES = 6  # from the paths
LEVEL = re.compile(r"folder \d+")
FIRST_NAME = re.compile(r"(first|given|fore)[ _.-]?name", re.IGNORECASE)
SURNAME = re.compile(r"(last|family|sur)[ _.-]?name", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Proposal:
    pictures: Pictures
    labels: Sequence[Grouping]  # all that the set gets beside `subject`
    who: Who

    @property
    def album(self) -> Album:
        return self.pictures.album

    @property
    def is_open(self) -> bool:
        """Return whether there are no people, although names or labels might give them."""
        could_be_named = self.album.files or self.who.candidates
        return bool(could_be_named and not self.who.people and not self.album.stored)


def propose(contents: Contents, hints: Hints = NO_HINTS, claim: Claim = lambda _: None) -> Proposal:
    """Return the proposal for a new set, or raise an InputError if the files hold none."""
    pictures = exported_pictures(contents.variables) or pictures_in(contents, hints, claim)
    if (hints.shape or hints.order) and not pictures.source:
        raise InputError("shape and order are for files of flat vectors. Leave them out here.")
    if len(pictures.album) < 2:
        reasons = list_skipped(pictures.skipped)
        raise InputError(f"Only 1 image was found, and PCA needs at least 2. {reasons}".strip())
    return proposal_for(pictures)


def proposal_for(pictures: Pictures) -> Proposal:
    """Decide who is who in these pictures, and which pieces of their paths become labels."""
    album = pictures.album
    if album.stored:
        people = next((g for g in pictures.labels if g.label == SUBJECT_COLUMN), None)
        others = [g for g in pictures.labels if g is not people and g.says > Says.NOT_PEOPLE]
        why = "This is an exported set, and it opens as it was saved."
        return Proposal(pictures, pictures.labels, Who(people, why, others))

    given = _with_full_name(pictures.labels)
    taken = {grouping.label for grouping in given}
    by_path = [g for g in groupings_by_path(album.files) if g.label not in taken]
    # A piece that differs in every photo says nothing, unless it is somebody's name.
    by_path = [g for g in by_path if g.count < len(album) or g.is_stated or g.label == NAME]
    if any(grouping.is_stated for grouping in given):
        # A label that names people outranks folders and file names.
        by_path = [replace(g, says=min(g.says, Says.NOTHING)) for g in by_path]
    distinct = _distinct([*given, *by_path])
    who = who_is_who(album, distinct)

    surplus = [g.label for g in who.candidates if g.label not in taken][MOST_CANDIDATES:]
    who = replace(who, candidates=[g for g in who.candidates if g.label not in surplus])
    offered = [] if who.people else [grouping.label for grouping in who.candidates]
    # A folder level keeps its label even if another piece groups alike.
    eligible = [
        g for g in by_path if g in distinct or g.label == "part" or LEVEL.fullmatch(g.label)
    ]
    worthwhile = [g for g in eligible if g.label in offered or _is_worth_a_label(g, who.people)]
    return Proposal(pictures, [*given, *worthwhile], who)


def _with_full_name(labels: Sequence[Grouping]) -> list[Grouping]:
    """Join a column of first names and one of surnames. Neither alone tells people apart."""
    first, last = (
        next((g for g in labels if kind.search(g.label)), None) for kind in (FIRST_NAME, SURNAME)
    )
    if not first or not last:
        return list(labels)
    pairs = zip(as_text(first.values), as_text(last.values), strict=True)
    full = [" ".join(name for name in pair if name != UNNAMED) or UNNAMED for pair in pairs]
    halves = [replace(g, says=Says.NOT_PEOPLE) if g in (first, last) else g for g in labels]
    return [Grouping("The full name", "full name", np.array(full), Says.CERTAINLY), *halves]


def _distinct(groupings: Sequence[Grouping]) -> list[Grouping]:
    """Remove groupings that group alike.

    The one that says most stays, with words before numbers.
    """

    def merit(grouping: Grouping) -> tuple[Says, bool, bool]:
        # If the folders train and test are no people, nor is a piece of a name that groups alike.
        says = Says.NOTHING if grouping.says is Says.NOT_PEOPLE else grouping.says
        return says, not grouping.is_fragment, grouping.values.dtype.kind == "U"

    alike: dict[bytes, list[Grouping]] = {}
    for grouping in groupings:
        alike.setdefault(grouping.codes.tobytes(), []).append(grouping)
    return [max(equals, key=merit) for equals in alike.values() if equals[0].count]


def _is_worth_a_label(grouping: Grouping, people: Grouping | None) -> bool:
    """Return False for a piece that repeats who is who, or only numbers each person's photos."""
    if grouping.is_fragment or grouping.count < 2 or not grouping.has_pairs:
        return grouping.label == "part"
    if not people:
        return True
    if people.splits(grouping):  # as first names or classes do
        return 3 * grouping.count <= 2 * people.count or grouping.label == "part"
    is_numbering = grouping.mostly(lambda name: name.isdecimal() or names.STAMP.fullmatch(name))
    return not is_numbering and grouping.label != NAME
