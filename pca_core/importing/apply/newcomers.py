"""Decide whom the pictures that are added to a set show, and make them match the set."""

import math
import posixpath
import zlib
from dataclasses import replace

import numpy as np

from pca_core.arrays import Pixels
from pca_core.datasets import aligned
from pca_core.errors import InputError
from pca_core.images.channels import as_kind
from pca_core.images.photos import Claim
from pca_core.importing import limits
from pca_core.importing.apply.dataset import NO_FACE, prepare_one
from pca_core.importing.apply.recipe import Recipe, whole_size
from pca_core.importing.propose.are_faces import showing
from pca_core.importing.propose.exported import exported_pictures
from pca_core.importing.propose.grouping import Grouping, as_text
from pca_core.importing.propose.labels_from_paths import one_person
from pca_core.importing.propose.likeness import Likeness
from pca_core.importing.propose.proposal import Proposal, proposal_for
from pca_core.importing.propose.which_pictures import Hints, Pictures, pictures_in
from pca_core.importing.propose.who_is_who import SEVERAL_PEOPLE
from pca_core.importing.read.album import Album, SmallCopy
from pca_core.importing.read.files import Contents
from pca_core.importing.read.skipped import Skipped, list_skipped

NAMESAKES_COMPARED = 20  # newcomers


def proposed(contents: Contents, earlier: Pictures, claim: Claim) -> Proposal:
    """Return the proposal for the newcomers. Unlike a set, they may be a single person."""
    pictures = exported_pictures(contents.variables)
    pictures = pictures or pictures_in(contents, _hints(contents, earlier), claim)
    if pictures.is_unread:
        raise InputError(pictures.remark)
    late = proposal_for(pictures)
    files = late.album.files
    if late.who.people or not files or any(g.has_pairs for g in late.who.candidates):
        return late
    return replace(late, who=replace(late.who, people=one_person(files, contents.archive)))


def appended(album: Album, late: Album) -> tuple[Album, list[int], Skipped]:
    """Return both albums as one, the places of the newcomers taken, and those without a face."""
    copies = dict(enumerate(late.copies))
    faceless = []
    if album.is_stack:
        frame = album.stored and album.stored.frame
        equalised = bool(frame and frame.contrast == aligned.FRAME.contrast)
        is_cut = bool(late.stored and late.stored.frame)
        recipe = Recipe(
            whole_size(album), bool(frame) and not is_cut, equalise=equalised and not is_cut
        )
        prepared = {index: prepare_one(late, index, recipe) for index in copies}
        faceless = [(late.name(i), NO_FACE) for i, image in prepared.items() if image is None]
        copies = {i: as_kind(x, album.is_colour) for i, x in prepared.items() if x is not None}

    known = set(map(_identity, album.copies, _file_names(album)))
    late_names = _file_names(late)
    places = [i for i, copy in copies.items() if _identity(copy, late_names[i]) not in known]
    if not places:
        reasons = list_skipped(faceless) or "These pictures are in the set already."
        raise InputError(f"Nothing was added. {reasons}")
    count = len(album) + len(places)
    if count > (most := limits.MAX_ROWS if album.is_stack else limits.MAX_PHOTOS):
        raise InputError(f"That would make {count:,} images, and the limit is {most:,}.")

    together = [*album.copies, *(copies[index] for index in places)]
    files = (*map(album.name, range(len(album))), *map(late.name, places))
    whole = Album(
        np.array(together) if album.is_stack else together,
        files if album.files or late.files else (),
        album.stored,
        dict(album.found_faces),
    )
    return whole, places, faceless


def apart_from_namesakes(people: Grouping, album: Album, first_new: int) -> Grouping:
    """Keep a new "s1" apart from the set's own, unless the faces show that they are one person.

    Two sets number their people alike, whereas a name such as Ada is meant to match.
    """
    codes = people.codes
    texts = as_text(people.values)
    is_new = np.arange(len(codes)) >= first_new
    is_numbered = np.array([any(map(str.isdecimal, name)) for name in people.names] + [False])
    is_namesake = is_new & is_numbered[codes] & np.isin(codes, codes[~is_new])
    if not is_namesake.any():
        return people

    random = np.random.default_rng(0)
    asked = random.permutation(np.flatnonzero(is_namesake))[:NAMESAKES_COMPARED]
    earlier = random.permutation(first_new)
    theirs = [earlier[codes[earlier] == code][:2] for code in codes[asked]]
    some = np.unique(np.concatenate([asked, *theirs, earlier[:NAMESAKES_COMPARED]]))
    sample = album.only(some.tolist())
    # With everybody in one group, all of the sample is compared.
    likeness = Likeness(sample, [replace(people, values=np.zeros(len(some)))], showing(sample))
    grouping = replace(people, values=texts[some])
    is_new_here = is_new[some][likeness.photos]
    across = is_new_here[:, None] != is_new_here
    score = likeness.score(likeness.pairs(grouping) & across, likeness.strangers(grouping) & across)
    if not score.cases or score.value >= SEVERAL_PEOPLE:
        return people
    return replace(people, values=np.where(is_namesake, np.strings.add(texts, " (added)"), texts))


def _hints(contents: Contents, earlier: Pictures) -> Hints:
    """Read flat rows of the same length in the way that was chosen for the set."""
    if earlier.source and earlier.source.chosen.parts[0].values.ndim == 2:
        layout = earlier.source.chosen.layout
        pixels = math.prod(layout.shape)
        if any(v.values.ndim == 2 and pixels in v.values.shape for v in contents.variables):
            return Hints(layout.shape, layout.order)
    return Hints()


def _file_names(album: Album) -> list[str]:
    return [posixpath.basename(file) for file in album.files] or [""] * len(album)


def _identity(copy: Pixels | SmallCopy, name: str) -> tuple[str, int]:
    return name, zlib.crc32(copy.jpeg if isinstance(copy, SmallCopy) else copy.tobytes())
