"""Load a built-in set by name, or one's own by path, for `load_dataset` and `--dataset`."""

import os
import warnings
from dataclasses import replace
from pathlib import PurePosixPath

from numpy.typing import ArrayLike

from pca_core import checks
from pca_core.datasets import BUILT_IN, aligned, load_built_in
from pca_core.errors import InputError
from pca_core.images.archives import user_path
from pca_core.images.dataset import Dataset
from pca_core.importing.apply.corrections import Corrections, Subject, corrections_for
from pca_core.importing.apply.dataset import prepare, prepare_private
from pca_core.importing.apply.recipe import Recipe, remark_on_cuts, usual_recipe, whole_size
from pca_core.importing.propose.labels_from_paths import EACH_PHOTO, each_photo
from pca_core.importing.propose.proposal import Proposal, propose
from pca_core.importing.propose.which_pictures import Hints
from pca_core.importing.read.album import Album
from pca_core.importing.read.arrays import Variable
from pca_core.importing.read.files import Contents, read_files
from pca_core.importing.read.skipped import Skipped, list_skipped
from pca_core.runtime.hosting import HOSTED
from pca_core.runtime.progress import Progress

MOST_OFFERED = 3  # candidates in a warning


def load_dataset(
    name_or_path: str | os.PathLike[str] | ArrayLike,
    *,
    align: bool = False,
    shape: tuple[int, int] | None = None,
    order: str | None = None,
    colour: bool = False,
    subject: Subject | None = None,
) -> Dataset:
    """Return a built-in set at its native size, or the images in a folder, an archive or a file.

    An array is read as it would be from an .npy file. `align` finds the face in each photo, and
    crops to it. Files that cannot be used are skipped, and listed in one warning. For flat vectors,
    `shape` is (h, w), and `order` is "C" for row by row or "F" for column by column; each is
    guessed if left out.
    Images are grey, (n, h, w), or with `colour` RGB, (n, h, w, 3).

    There is a `subject` label only if the names or the faces show who is who. Otherwise a warning
    gives the candidates. `subject` picks one by its name, or is a function from a file's path
    within the set to a person's name.

    >>> load_dataset("orl")
    Dataset('orl', images=(400, 112, 92), labels=['subject'])
    """
    if isinstance(name_or_path, str) and name_or_path in BUILT_IN:
        own_only = {"align": align, "shape": shape, "order": order, "subject": subject}
        if given := next((name for name, value in own_only.items() if value), None):
            raise InputError(f"{given} is for files of your own, not {name_or_path!r}. Omit it.")
        return load_built_in(name_or_path).as_kind(colour)

    if order not in (None, "C", "F"):
        raise InputError(
            f"order is {order!r}. Give 'C' for row by row, or 'F' for column by column."
        )
    hints = Hints(None if shape is None else checks.as_size(shape, "shape"), order, colour)
    name, contents = _contents_of(name_or_path, colour)
    proposal = propose(contents, hints)
    pictures = proposal.pictures
    album = proposal.album
    if pictures.is_unread:
        raise InputError(
            f"{pictures.remark} If the file does hold pictures, give their size as shape=(h, w)."
        )
    is_asked = subject is None and proposal.is_open
    if is_asked and album.files:
        proposal = replace(proposal, labels=[*proposal.labels, each_photo(album.files)])
    recipe = Recipe(
        aligned.FRAME.size if align else whole_size(album),
        align,
        equalise=align,
        standardise=bool(album.stored and album.stored.standardised),
    )
    corrections = corrections_for(proposal, subject)
    dataset, faceless = prepare(proposal, corrections, recipe, name)

    if pictures.remark:
        warnings.warn(pictures.remark, stacklevel=2)
    if is_asked:
        warnings.warn(_question(proposal), stacklevel=2)
    if cuts := remark_on_cuts(album, recipe):
        warnings.warn(f"{cuts} With align=True, each is cropped to its face.", stacklevel=2)
    if skipped := [*pictures.skipped, *faceless]:
        warnings.warn(f"Skipped in {name}: {list_skipped(skipped)}", stacklevel=2)
    return dataset.as_kind(colour)


def read_hosted(path: str, progress: Progress = lambda *_: None) -> tuple[Dataset, Skipped]:
    """Return the set at a path, prepared as on the Data page by default, and what was skipped."""
    if not path or not os.path.exists(source := user_path(path)):  # noqa: PTH110
        raise InputError(f"There is no file or folder called {path!r}.")
    proposal = propose(read_files([source], progress))
    pictures = proposal.pictures
    if pictures.is_unread:
        raise InputError(f"{pictures.remark} Give their size on the Data page, and export the set.")
    recipe = usual_recipe(proposal.album)
    dataset, faceless = prepare_private(proposal, Corrections(), recipe, progress)
    for remark in filter(None, [pictures.remark, remark_on_cuts(proposal.album, recipe)]):
        print(remark)
    if proposal.is_open:
        print(
            f"The set names no people. {proposal.who.why} To say who is who, open the set on the "
            "Data page, and export it."
        )
    return replace(dataset, name=HOSTED), [*pictures.skipped, *faceless]


def _contents_of(source: str | os.PathLike[str] | ArrayLike, colour: bool) -> tuple[str, Contents]:
    """Return a name for the set at a path or in an array, and what is there."""
    if not isinstance(source, str | os.PathLike):
        array = Variable("array", PurePosixPath("array.npy"), checks.as_numbers(source, "images"))
        return array.name, Contents(Album([]), [array])
    path = user_path(source)
    if not source or not os.path.exists(path):  # noqa: PTH110 (false for an overlong name)
        raise InputError(
            f"There is no data set, file or folder called {os.fspath(source)!r}. "
            f"Give a path, an array, or one of: {', '.join(BUILT_IN)}."
        )
    return path.resolve().name, read_files([path], colour=colour)


def _question(proposal: Proposal) -> str:
    """Return why there are no people, with the arguments that pick the likeliest candidates."""
    sentences = [f"The set has no subject label. {proposal.who.why}"]
    for grouping in proposal.who.candidates[:MOST_OFFERED]:
        sentences.append(f"subject={grouping.label!r} gives {grouping.summary()}.")
    if proposal.album.files:
        sentences.append(f"subject={EACH_PHOTO!r} makes each photo a different person.")
    return " ".join(sentences)
