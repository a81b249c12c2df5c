"""Who is who: of all the ways to group the photos, the one that the pictures bear out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np

from pca_core.errors import InputError
from pca_core.importing.album import Album
from pca_core.importing.choosing import FEWEST_JUDGED, choose
from pca_core.importing.face_check import is_of_faces
from pca_core.importing.groupings import PHOTO_SUFFIX, Grouping, groupings_by_path
from pca_core.importing.labels import may_name_people
from pca_core.importing.likeness import Likeness, can_be_scored
from pca_core.importing.subjects import subjects_of

MOST_FINE_CUTS = 4  # in the list
NOBODY = "Nobody is named"

Subject = str | Callable[[str], object]


def with_plain_guess(album: Album) -> Album:
    subjects, understood = subjects_of([PurePosixPath(file) for file in album.files])
    labels = {"subject": np.array(subjects)} if subjects else {}
    return replace(album, labels=labels, understood=understood)


def decided(album: Album, is_settled: bool = False) -> Album:
    """With its groupings, the one in use first. So far its subjects are the plain guess.

    They stay so unless another grouping is strong, and always if they are settled.
    """
    plain, *others = _distinct_groupings(album)
    rivals = _possible_people(album, others)
    is_scored = not is_settled and (album.files or any(map(can_be_scored, rivals)))
    likeness = Likeness(album, [plain, *rivals] if is_scored else [])
    winner, rival = choose(plain, rivals, likeness) if is_scored else (plain, None)
    if (rival or winner is not plain) and not is_of_faces(album):
        winner, rival = plain, None

    listed = _worth_listing([plain, *others], likeness, len(album))
    groupings = tuple(dict.fromkeys([winner, rival or winner, *listed]))
    as_labels = tuple(
        grouping
        for grouping in groupings
        if grouping in (winner, rival) or _is_label(grouping, winner, likeness.strength(grouping))
    )
    album = replace(album, groupings=groupings, as_labels=as_labels, is_in_doubt=bool(rival))
    if winner is plain:
        return album
    why = f"Who is who comes from {_in_a_sentence(winner)}, by which the photos look most alike."
    understood = f"{album.understood} {why}" if album.source else why
    return replace(
        album, labels={**album.labels, "subject": winner.subjects}, understood=understood
    )


def with_people(album: Album, chosen: Grouping) -> Album:
    """The groupings that lose become labels."""
    labels = dict(
        album.labels if "subject" in album.labels else {"subject": chosen.subjects, **album.labels}
    )
    if chosen.count:
        labels["subject"] = chosen.subjects
    else:
        del labels["subject"]
    for grouping in album.as_labels:
        if grouping is not chosen and grouping.count:
            labels.setdefault(grouping.label, grouping.subjects)
    still_true = chosen is album.groupings[0] or album.source
    return replace(album, labels=labels, understood=album.understood if still_true else "")


def grouping_for(album: Album, subject: Subject) -> Grouping:
    """As a caller asks for it: by a label's name, or by a function of each file's path."""
    if callable(subject):
        if not album.files:
            raise InputError("These images have no file names. Give subject a label’s name.")
        names = ("" if name is None else str(name) for name in map(subject, album.files))
        return Grouping("", "", list(names))
    offered = {grouping.label: grouping for grouping in album.groupings if grouping.count}
    offered |= {name: Grouping("", name, values) for name, values in album.labels.items()}
    if not isinstance(subject, str) or subject not in offered:
        labels = f"one of {', '.join(map(repr, offered))}, or " if offered else ""
        raise InputError(
            f"subject is {subject!r}. Give {labels}a function from a file’s path to a name."
        )
    return offered[subject]


def doubt(album: Album) -> str:
    """Of an album that is in doubt."""
    winner, rival = album.groupings[:2]
    return (
        f"The photos leave open who is who. The first choice, {_in_a_sentence(winner)}, gives "
        f"{people_in(winner)}. The second, {_in_a_sentence(rival)}, gives {people_in(rival)}."
    )


def people_in(grouping: Grouping) -> str:
    """How many, and the first few."""
    if not grouping.count:
        return "nobody"
    names = list(dict.fromkeys(grouping.subjects[grouping.codes >= 0].astype(str)))
    examples = ", ".join(names if len(names) <= 3 else [*names[:3], "…"])
    return f"{len(names):,} {'person' if len(names) == 1 else 'people'} ({examples})"


def _in_a_sentence(grouping: Grouping) -> str:
    if not grouping.count:
        return "no grouping"
    return grouping.title[0].lower() + grouping.title[1:]


def _distinct_groupings(album: Album) -> list[Grouping]:
    """The plain guess first, under the title of the grouping that equals it."""
    nobody = Grouping(NOBODY, "nobody", [""] * len(album))
    guess = nobody
    if "subject" in album.labels:
        guess = Grouping("The first guess", "first guess", album.labels["subject"])
    distinct = {guess.codes.tobytes(): guess}
    for grouping in _all_groupings(album):
        known = distinct.get(key := grouping.codes.tobytes())
        if grouping.count < 2:
            continue
        if known is guess:
            distinct[key] = replace(grouping, values=guess.values, is_whole=True)
        elif not known:
            distinct[key] = grouping
        elif grouping.is_whole and not known.is_whole:  # the plainer title, with the better names
            is_one_each = grouping.count == len(album)
            distinct[key] = grouping if is_one_each else replace(grouping, values=known.values)
    distinct.setdefault(nobody.codes.tobytes(), nobody)
    return list(distinct.values())


def _all_groupings(album: Album) -> Iterator[Grouping]:
    for name, values in album.labels.items():
        if name != "subject" and not (values.dtype.kind == "f" and np.isnan(values).any()):
            yield Grouping(f"The label “{name}”", name, values)
    if album.files:
        if not album.stored:
            yield from (g for g in groupings_by_path(album.files) if g.count < len(album))
        stems = [PHOTO_SUFFIX.sub("", file) for file in album.files]
        yield Grouping(
            "One person a photo", "file", stems if len(set(stems)) == len(stems) else album.files
        )


def _possible_people(album: Album, groupings: list[Grouping]) -> list[Grouping]:
    """Without those whose label is a measurement, such as an age."""
    other_things = {
        name for name, values in album.labels.items() if not may_name_people(name, values)
    }
    return [each for each in groupings if each.count and each.label not in other_things]


def _worth_listing(groupings: list[Grouping], likeness: Likeness, photos: int) -> list[Grouping]:
    """Strongest first: all that take a whole part of a name, and the best that cut one finer."""
    ranked = sorted(groupings, key=likeness.strength, reverse=True)
    fine = [
        each
        for each in ranked
        if not each.is_whole
        and (likeness.strength(each) or (photos < FEWEST_JUDGED and can_be_scored(each)))
    ]
    listed = [each for each in ranked if each.is_whole or each in fine[:MOST_FINE_CUTS]]
    return sorted(listed, key=lambda grouping: grouping.title == NOBODY)


def _is_label(grouping: Grouping, people: Grouping, strength: float) -> bool:
    """Not if it repeats who is who, or only numbers each person's photos to no visible effect."""
    if not grouping.is_whole or not can_be_scored(grouping) or grouping.is_variant_of(people):
        return False
    is_number = all(str(value).isdecimal() for value in set(grouping.values))
    return bool(strength or not is_number or people.splits(grouping))
