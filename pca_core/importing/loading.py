"""A built-in set by its name, or one's own by its path: for `load_dataset` and `--dataset`."""

import os
import warnings
from dataclasses import replace

from pca_core import checks
from pca_core.datasets import BUILT_IN, aligned, load_built_in
from pca_core.errors import InputError
from pca_core.images.archives import user_path
from pca_core.images.dataset import Dataset
from pca_core.importing import people
from pca_core.importing.album import Skipped, list_skipped
from pca_core.importing.preparation import (
    Recipe,
    prepare,
    prepare_private,
    remark_on_cuts,
    usual_recipe,
    whole_size,
)
from pca_core.importing.reading import read_album
from pca_core.runtime.hosting import HOSTED
from pca_core.runtime.progress import Progress


def load_dataset(
    name_or_path: str | os.PathLike[str],
    *,
    align: bool = False,
    shape: tuple[int, int] | None = None,
    order: str | None = None,
    colour: bool = False,
    subject: people.Subject | None = None,
) -> Dataset:
    """A built-in set at its native size, or the images in a folder, an archive or a file of arrays.

    `align` finds the face in each photo of a path, and crops to it. Files that cannot be used
    are skipped, and listed with their reasons in one warning. For flat vectors, `shape` is (h, w),
    and `order` is "C" for row by row or "F" for column by column; each is guessed if left out.
    Images are grey, (n, h, w), or with `colour` RGB, (n, h, w, 3).

    Who is who is chosen by looking at the photos, with a warning if they leave it open. `subject`
    settles it: a label's name, or a function from a file's path within the set to a name.
    """
    if isinstance(name_or_path, str) and name_or_path in BUILT_IN:
        own_only = {"align": align, "shape": shape, "order": order, "subject": subject}
        if given := next((name for name, value in own_only.items() if value), None):
            raise InputError(f"{given} is for files of your own, not {name_or_path!r}. Omit it.")
        return load_built_in(name_or_path).as_kind(colour)

    path = user_path(name_or_path)
    if not name_or_path or not os.path.exists(path):  # noqa: PTH110 (false for an overlong name)
        raise InputError(
            f"There is no data set, file or folder called {os.fspath(name_or_path)!r}. "
            f"Give a path, or one of: {', '.join(BUILT_IN)}."
        )
    if order not in (None, "C", "F"):
        raise InputError(
            f"order is {order!r}. Give 'C' for row by row, or 'F' for column by column."
        )
    album = read_album(
        [path],
        shape=None if shape is None else checks.as_size(shape, "shape"),
        order=order,
        colour=colour,
    )
    if album.is_unread:
        raise InputError(f"{album.remark} If it holds some, give their size as shape=(h, w).")
    chosen = album.groupings[0] if subject is None else people.grouping_for(album, subject)
    album = people.with_people(album, chosen)
    recipe = Recipe(aligned.FRAME.size if align else whole_size(album), align, equalise=align)
    recipe = replace(recipe, standardise=bool(album.stored and album.stored.standardised))
    dataset, skipped = prepare(album, recipe, path.resolve().name)
    if album.remark:
        warnings.warn(album.remark, stacklevel=2)
    if album.is_in_doubt and subject is None:
        settle = f"For the second, give subject={album.groupings[1].label!r}."
        if chosen.count:
            settle += " To keep the first, give subject='subject'."
        warnings.warn(f"{people.doubt(album)} {settle}", stacklevel=2)
    if cuts := remark_on_cuts(album, recipe):
        warnings.warn(f"{cuts} With align=True, each is cropped to its face.", stacklevel=2)
    if skipped:
        warnings.warn(f"Skipped in {path}: {list_skipped(skipped, len(skipped))}", stacklevel=2)
    return dataset.as_kind(colour)


def read_hosted(path: str, progress: Progress = lambda *_: None) -> tuple[Dataset, Skipped]:
    """The set at a path, prepared as the Data page would by default."""
    if not path or not os.path.exists(source := user_path(path)):  # noqa: PTH110
        raise InputError(f"There is no file or folder called {path!r}.")
    album = read_album([source], progress)
    if album.is_unread:
        raise InputError(f"{album.remark} Give their size on the Data page, and export the set.")
    album = people.with_people(album, album.groupings[0])
    dataset, skipped = prepare_private(album, recipe := usual_recipe(album), progress)
    for remark in filter(None, [album.remark, remark_on_cuts(album, recipe)]):
        print(remark)
    if album.is_in_doubt:
        print(f"{people.doubt(album)} To choose, open the set on the Data page, and export it.")
    return replace(dataset, name=HOSTED), skipped
