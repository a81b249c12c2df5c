"""Decide which grouping is the people, if any. Only a user or an export overrules it.

A grouping stands if the faces confirm it, or if the source states it and the faces do not
contradict it. A grouping that may only sort the photos by their light does not stand. One that
stands is chosen if it holds against every other that stands, or that the faces hint at.
"""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pca_core.arrays import Array
from pca_core.importing.propose.are_faces import Showing, showing
from pca_core.importing.propose.grouping import Grouping, Says
from pca_core.importing.propose.likeness import Likeness, PairScore
from pca_core.importing.read.album import Album

# These are scores of `likeness`.
ONE_PERSON = 0.8
SEVERAL_PEOPLE = 0.72
BARELY_ALIKE = 0.56  # which even snapshots from different years pass
CLEAR_LEAD = 0.65
# These are numbers of standard errors.
SURE = 3
LIKELY = 2

FEWEST_CONFIRMING = 8  # photos. Among fewer, some grouping often looks alike by luck.
FEWEST_CONTRADICTING = 12  # photos. Fewer cannot show that a group is not alike.
MANY_GROUPS = 8  # fewer may well be studios, batches or backdrops
ANOTHER_LAMP = 1.5  # times the change of light between people who sit under one lamp
MOST_UNNAMED = 0.2  # of the photos, in a grouping that only the faces speak for


class Merged(enum.Enum):
    """This is what the faces say of small groups that another grouping puts together."""

    ONE_PERSON = enum.auto()
    SEVERAL_PEOPLE = enum.auto()
    UNCLEAR = enum.auto()


@dataclass(frozen=True)
class Who:
    people: Grouping | None
    why: str  # the evidence for the people, or the reason that there are none
    candidates: Sequence[Grouping]  # what else may be the people, the likeliest first


def who_is_who(album: Album, groupings: Sequence[Grouping]) -> Who:
    """Choose among groupings that all differ, or choose none."""
    possible = [g for g in groupings if g.says > Says.NOT_PEOPLE and g.count > 1]
    is_put_to_faces = any(grouping.has_pairs for grouping in possible)
    shows = showing(album) if is_put_to_faces else Showing.NO_FACES
    likeness = Likeness(album, possible, shows)
    evidence = _Evidence(likeness, possible)

    ranked = sorted(possible, key=evidence.promise, reverse=True)
    standing = [grouping for grouping in ranked if evidence.stands(grouping)]
    candidates = [g for g in ranked if not g.is_fragment or evidence.is_worth_offering(g)]
    # A hint is enough to make a rival. One sitting of a person looks even more alike than all of
    # their photos, so the faces may confirm the sittings and only hint at the people.
    rivals = [g for g in ranked if g in standing or evidence.hints_at(g)]
    for grouping in standing:
        if all(evidence.prefers(grouping, rival) for rival in rivals if rival is not grouping):
            agree = ", and the faces confirm it" if evidence.confirms(grouping) else ""
            why = f"Who is who comes from {in_a_sentence(grouping)}{agree}."
            return Who(grouping, why, [g for g in candidates if g is not grouping])

    if standing:
        why = "The names and the faces leave more than one way to group the photos."
    elif evidence.lamps:
        why = "The light differs so much between the photos that the faces cannot be compared."
    elif stated := next((grouping for grouping in ranked if grouping.is_stated), None):
        why = f"Grouped by {in_a_sentence(stated)}, the photos do not look like one person each."
    elif is_put_to_faces and shows is Showing.NO_FACES:
        why = "The pictures do not look like faces."
    else:
        why = "Neither the names nor the faces show who is who."
    return Who(None, why, candidates)


def in_a_sentence(grouping: Grouping) -> str:
    return grouping.title[0].lower() + grouping.title[1:]


class _Evidence:
    def __init__(self, likeness: Likeness, groupings: Sequence[Grouping]) -> None:
        self._likeness = likeness
        self._scores = {grouping: likeness.of(grouping) for grouping in groupings}
        self.lamps = {
            grouping
            for grouping in filter(self.hints_at, groupings)
            if any(self._may_be_lamps(grouping, people) for people in groupings)
        }

    def promise(self, grouping: Grouping) -> tuple[bool, bool, Says, bool, float]:
        """Return a key that sorts the likeliest grouping last."""
        stands = self.stands(grouping)
        score = self._scores[grouping]
        value = score.value if grouping.has_pairs and score.cases else SEVERAL_PEOPLE
        return (
            stands,
            grouping not in self.lamps,
            grouping.says if stands else Says.NOTHING,
            stands and not grouping.is_fragment,
            value,
        )

    def stands(self, grouping: Grouping) -> bool:
        if grouping in self.lamps:
            return False
        return self.confirms(grouping) or (grouping.is_stated and not self.contradicts(grouping))

    def _may_be_lamps(self, grouping: Grouping, people: Grouping) -> bool:
        """Return whether a grouping may be a few lamps, under each of which `people` have sat.

        Strangers under one lamp can look more alike than one person under two.
        """
        if people.count <= grouping.count or grouping.says is Says.CERTAINLY:
            return False
        # Named people often have a light of their own, so it takes more to doubt them.
        if grouping.is_stated_in_words and not self.confirms(people):
            return False
        likeness = self._likeness
        same_lamp, same_person = likeness.pairs(grouping), likeness.pairs(people)
        other_person, other_lamp = same_lamp & ~same_person, same_person & ~same_lamp
        if not (other_person.any() and other_lamp.any()):
            return False
        usual_change = likeness.change_of_light(other_person)
        if likeness.change_of_light(other_lamp) <= ANOTHER_LAMP * usual_change:
            return False
        apart_from_light = likeness.score(other_lamp, likeness.strangers(grouping, people))
        return apart_from_light.is_above_chance(LIKELY)

    def hints_at(self, grouping: Grouping) -> bool:
        is_whole = (grouping.codes < 0).mean() <= MOST_UNNAMED or grouping.is_stated
        score = self._scores[grouping]
        return is_whole and grouping.has_pairs and score.cases > 1 and score.value >= SEVERAL_PEOPLE

    def confirms(self, grouping: Grouping) -> bool:
        if len(self._likeness.photos) < FEWEST_CONFIRMING:
            return False
        score = self._scores[grouping]
        # Among few groups, one true person lifts the score of the others.
        needed = ONE_PERSON + (1 - ONE_PERSON) / grouping.count
        if not (self.hints_at(grouping) and score.value >= needed and score.is_above_chance(SURE)):
            return False
        # With few strangers to compare, two people in one group can reach that score by luck.
        return grouping.count >= MANY_GROUPS or self._likeness.is_even(grouping)

    def is_worth_offering(self, grouping: Grouping) -> bool:
        score = self._scores[grouping]
        may_be_alike = score.value + LIKELY * score.error >= ONE_PERSON
        return grouping.is_stated or (grouping.has_pairs and may_be_alike)

    def contradicts(self, grouping: Grouping) -> bool:
        """Return whether the groups are less alike than the source's statement allows."""
        score = self._scores[grouping]
        is_certain = grouping.says is Says.CERTAINLY
        if not score.cases or not grouping.has_pairs:
            return False
        if not grouping.is_stated_in_words:
            return score.value < SEVERAL_PEOPLE
        if len(self._likeness.photos) < FEWEST_CONTRADICTING:
            return False
        is_likely = is_certain or (grouping.count >= MANY_GROUPS and score.value > BARELY_ALIKE)
        return score.value + score.error < (BARELY_ALIKE if is_likely else SEVERAL_PEOPLE)

    def prefers(self, own: Grouping, rival: Grouping) -> bool:
        """Return whether a grouping holds against a rival, on the pairs where the two disagree."""
        # A photo that one of them leaves without a name is no disagreement.
        is_named = ((own.codes >= 0) & (rival.codes >= 0))[self._likeness.photos]
        own_pairs, rival_pairs = (
            self._likeness.pairs(grouping) & is_named & is_named[:, None]
            for grouping in (own, rival)
        )
        only_own, only_rival = own_pairs & ~rival_pairs, rival_pairs & ~own_pairs
        is_backed = own.says > rival.says and own.is_stated
        if only_own.any() and only_rival.any():
            # This is the chance that one of its own pairs is more alike than one of the rival's.
            lead = self._likeness.score(only_own, only_rival).value
            if is_backed:
                return lead > 1 - SEVERAL_PEOPLE
            strangers = self._likeness.strangers(own, rival)
            mine, theirs = (self._likeness.score(x, strangers) for x in (only_own, only_rival))
            # Poses and lamps can be more alike than people. So a stated rival gives way only if
            # the faces have nothing to say for it.
            if rival.is_stated and not own.is_stated and theirs.is_above_chance(SURE):
                return False
            return mine.value >= ONE_PERSON and lead >= CLEAR_LEAD
        if only_own.any():
            merged = self._merged(only_own, coarse=own, fine=rival)
            return merged is Merged.ONE_PERSON or (merged is Merged.UNCLEAR and is_backed)
        if only_rival.any():
            merged = self._merged(only_rival, coarse=rival, fine=own)
            is_backed &= own.has_pairs or own.says is Says.CERTAINLY
            return merged is Merged.SEVERAL_PEOPLE or (merged is Merged.UNCLEAR and is_backed)
        # They differ only in photos that were not compared. Merging people is the worse mistake.
        more = (own.says, (own.codes >= 0).sum(), own.count)
        return more >= (rival.says, (rival.codes >= 0).sum(), rival.count)

    def _merged(self, across: Array, coarse: Grouping, fine: Grouping) -> Merged:
        """Tell one person at several sittings from several people who share a first name."""
        likeness = self._likeness
        within, strangers = likeness.pairs(fine), likeness.strangers(coarse)
        # Two people are one case, however many photos they have.
        first, second = (fine.codes[likeness.photos[side]] for side in np.nonzero(across))
        cases = len(np.unique(first * (fine.count + 1) + second)) // 2
        score = PairScore(likeness.score(across, strangers).value, cases)
        # From 0 if these pairs are like strangers, to 1 if they are like pairs of one fine group.
        base = likeness.mean(strangers)
        span = likeness.mean(within) - base
        kinship = (likeness.mean(across) - base) / span if within.any() and span > 0 else 0

        is_alike = score.value >= ONE_PERSON
        is_proven = is_alike and score.is_above_chance(SURE) and coarse.count >= MANY_GROUPS
        if is_proven or kinship >= 3 / 4:
            return Merged.ONE_PERSON
        # Anybody has an odd photo, so it shows nothing if only single photos are split off.
        has_mate = within.any(axis=1)
        splits_off_singles = within.any() and not across[np.ix_(has_mate, has_mate)].any()
        # Under another light, one person's photos are only a little more alike than strangers'.
        is_related = is_alike or score.is_above_chance(SURE) or kinship >= 1 / 2
        if is_related or splits_off_singles:
            return Merged.UNCLEAR
        return Merged.SEVERAL_PEOPLE
