"""Show the people of a visitor's set as rows of faces, or the groupings to choose from."""

import numpy as np
from PIL import Image

from pages.view import inline
from pages.view.blocks import View, caption, html
from pages.view.text import plain
from pca_core.arrays import Array, Pixels, to_pixels
from pca_core.images.dataset import UNNAMED
from pca_core.images.placement import Frame, Placement, warp
from pca_core.importing.propose.grouping import Grouping, as_text
from pca_core.importing.read.album import Album
from pca_core.importing.spelling import natural_order

PEOPLE_A_PAGE = 12
PHOTOS_A_PAGE = 160
PHOTOS_A_PERSON = 100
GROUPS_SHOWN = 3  # of a candidate
PHOTOS_SHOWN = 4  # of each of those groups
THUMBNAIL = (76, 76)
HEAD = Frame((76, 62), Placement(31, 42, 42))

Person = tuple[str, Array]  # a name, and the places of the photos


def people_in(subjects: Array) -> list[Person]:
    """Return the people by name, after the photos without one, which need attention first."""
    names, whose = np.unique(as_text(subjects), return_inverse=True)
    photos = np.split(np.argsort(whose, kind="stable"), np.cumsum(np.bincount(whose))[:-1])
    people = zip(names.tolist(), photos, strict=True)
    return sorted(people, key=lambda person: (person[0] != UNNAMED, natural_order(person[0])))


def pages_of(people: list[Person]) -> list[list[Person]]:
    pages: list[list[Person]] = [[]]
    for person in people:
        shown = sum(len(photos) for _, photos in pages[-1])
        if len(pages[-1]) == PEOPLE_A_PAGE or shown >= PHOTOS_A_PAGE:
            pages.append([])
        pages[-1].append(person)
    return pages


def row(album: Album, person: Person) -> dict[str, object]:
    """Return one person as `js/people.js` takes them."""
    name, photos = person
    shown = [
        {"index": index, "file": album.name(index), "source": inline.address(_face(album, index))}
        for index in photos[:PHOTOS_A_PERSON].tolist()
    ]
    return {"name": name, "count": len(photos), "photos": shown}


def candidate(album: Album, grouping: Grouping) -> View:
    """Show the first few groups, so that one can see whether each is one person."""
    yield caption(f"**{plain(grouping.title)}** gives {plain(grouping.summary())}.")
    sizes = np.bincount(grouping.codes[grouping.codes >= 0])
    rows = []
    for code in np.argsort(sizes < 2, kind="stable")[:GROUPS_SHOWN]:
        members = np.flatnonzero(grouping.codes == code)
        some = members[:: -(-len(members) // PHOTOS_SHOWN)].tolist()
        cells = [inline.picture(_face(album, index), album.name(index)) for index in some]
        rows.append(inline.row([inline.gap(grouping.names[code]), *cells], "candidate"))
    yield html("".join(rows))


def _face(album: Album, index: int) -> Pixels:
    """Return a thumbnail, cropped to the face if that is a small one and has been found already."""
    photo = album.photo(index)
    face = album.found_faces.get(index)
    if face and 2 * face.width < photo.shape[1]:
        return to_pixels(warp(photo, face, HEAD))
    small = Image.fromarray(photo)
    small.thumbnail(THUMBNAIL)
    return np.asarray(small)
