"""Which grouping is the people, going by their likeness, and whether another may be."""

from collections.abc import Sequence

from pca_core.importing.groupings import Grouping
from pca_core.importing.likeness import Likeness, can_be_scored

CLOSE = 0.7  # a rival's strength, as a share of the winner's
MANY_PEOPLE = 5  # fewer groups may well be genders, studios or sides of the light
FEWEST_JUDGED = 20  # photos. With fewer, a low score says nothing against a grouping.


def choose(
    plain: Grouping, others: Sequence[Grouping], likeness: Likeness
) -> tuple[Grouping, Grouping | None]:
    """The winner, and a rival if there is doubt. With no strong grouping, the plain one wins."""
    strength = likeness.strength
    ranked = sorted([plain, *others], key=strength, reverse=True)
    strong = [grouping for grouping in ranked if strength(grouping) >= 1]
    close = [grouping for grouping in strong if strength(grouping) >= CLOSE * strength(ranked[0])]
    winner = plain if plain in close or not strong else close[0]
    # A few poses or backdrops, the same for everybody, are not taken for the people unasked.
    is_few = winner.count < MANY_PEOPLE and winner.count <= plain.count
    if is_few and can_be_scored(plain) and not plain.splits(winner):
        return plain, winner

    # One sitting's photos are more alike than one person's, so the people may be larger groups.
    for larger in strong:
        if _joins_sittings(larger, winner, likeness):
            if winner is plain and larger not in close:
                return plain, larger
            winner = larger
    return winner, _rival(winner, [g for g in ranked if g is not winner and g.count], likeness)


def _joins_sittings(larger: Grouping, smaller: Grouping, likeness: Likeness) -> bool:
    is_coarser = smaller.splits(larger) and not larger.is_variant_of(smaller)
    return is_coarser and larger.count >= MANY_PEOPLE and likeness.holds_across(larger, smaller)


def _rival(winner: Grouping, ranked: list[Grouping], likeness: Likeness) -> Grouping | None:
    """One that is close, or the next best to a weak winner."""
    own = likeness.strength(winner)

    def is_echo(grouping: Grouping) -> bool:
        """True if it owes its score to the winner, which it cuts up or hardly changes."""
        is_akin = grouping.splits(winner) or grouping.is_variant_of(winner)
        is_weaker = likeness.strength(grouping) < own
        return (is_akin and is_weaker) or _joins_sittings(winner, grouping, likeness)

    if own >= 1:
        close = (g for g in ranked if likeness.strength(g) > CLOSE * own and not is_echo(g))
        return next(close, None)
    if not can_be_scored(winner):  # as with one photo a person
        return next((g for g in ranked if likeness.strength(g) >= CLOSE), None)
    if ranked and likeness.strength(ranked[0]) > CLOSE * own:
        return ranked[0]
    is_judged = len(winner.codes) >= FEWEST_JUDGED
    return max(ranked, key=lambda grouping: grouping.count, default=None) if is_judged else None
