"""Tell the photos of a set from those that only came with it, such as plots."""

import posixpath
import re
from collections import Counter, defaultdict

from pca_core.importing.propose import names
from pca_core.importing.propose.are_faces import Showing, showing
from pca_core.importing.read.album import Album

RESULTS = re.compile(r"results?|outputs?|plots?|fig(ure)?s|docs?|eigen_?faces", re.IGNORECASE)
APART = "It is stored apart from the faces, and does not look like them."


def photos_apart(album: Album) -> list[int]:
    """Return the photos in folders of results, or of another size and format and without faces."""
    folders = defaultdict(list)
    for index, file in enumerate(album.files):
        folders[posixpath.dirname(file)].append(index)
    forms = [
        (copy.shape[:2], posixpath.splitext(file)[1].lower())
        for copy, file in zip(album.copies, album.files, strict=True)
    ]
    usual, count = Counter(forms).most_common(1)[0]
    has_usual_form = 2 * count > len(album)
    wrapping = posixpath.commonpath(list(folders))

    def is_apart(folder: str, photos: list[int]) -> bool:
        levels = folder.removeprefix(wrapping).split("/")
        if any(map(RESULTS.fullmatch, levels)):
            return True
        is_odd = has_usual_form and all(forms[index] != usual for index in photos)
        is_part = any(map(names.PART.search, levels))
        return is_odd and not is_part and showing(album.only(photos)) is Showing.NO_FACES

    apart = sorted(i for name, photos in folders.items() if is_apart(name, photos) for i in photos)
    if not apart or 2 * len(apart) >= len(album):
        return []
    rest = album.only(sorted(set(range(len(album))) - set(apart)))
    return [] if showing(rest) is Showing.NO_FACES else apart
