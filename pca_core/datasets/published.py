"""Find the files of a set that is not bundled, and check them by their pixels."""

import io
import os
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from pca_core.arrays import Pixels
from pca_core.errors import InputError
from pca_core.images.archives import UNREADABLE, Member, Source, Upload, damaged, members_of
from pca_core.images.dataset import Dataset, Traits
from pca_core.images.photos import load_photo
from pca_core.runtime.paths import data_folder, staging
from pca_core.writing import cause_of


class MissingSetError(InputError):
    """This machine has no good copy of a published set."""


class PartlyThereError(InputError):
    """The files belong to a published set, but they are not all of it."""


class NotSavedError(Exception):
    """A set that was handed in is ready for use, but it will be gone at the next start."""


@dataclass(frozen=True)
class File:
    name: str
    addresses: tuple[str, ...]  # tried in turn
    known_hash: str | None  # of the publisher's file, in pooch's notation
    other_names: tuple[str, ...] = ()  # as mirrors call it, or as browsers unpack it


@dataclass(frozen=True)
class Published:
    title: str
    files: tuple[File, ...]
    parse: Callable[[list[Member]], Dataset]  # raises ValueError if the set is not among them
    digest: str
    by_hand: str = ""  # another source, which no program can fetch from
    extras: tuple["Published", ...] = ()  # that come with it, such as its test images

    def load(self) -> Dataset:
        if self.digest in _handed_in:
            return _handed_in[self.digest]
        with suppress(*UNREADABLE, ValueError, KeyError), np.load(self._saved_copy) as saved:
            labels = {name: saved[name] for name in saved if name not in ("images", "name", "noun")}
            traits = Traits(str(saved["noun"]))
            dataset = Dataset(str(saved["name"]), saved["images"], labels, traits=traits)
            if dataset.pixel_digest == self.digest:
                return dataset
        return self._from_files()

    def _from_files(self) -> Dataset:
        problem = f"This machine does not have {self.title}."
        for paths in self._copies():
            try:
                return self.read(paths)
            except InputError as error:
                problem = str(error)
        raise MissingSetError(f"{problem} {self.remedy()}")

    def is_here(self) -> bool:
        return self.digest in _handed_in or os.path.exists(self._saved_copy) or bool(self._copies())  # noqa: PTH110

    def remedy(self) -> str:
        files = " and ".join(f"{f.name} from {' or '.join(f.addresses)}" for f in self.files)
        them = "them" if len(self.files) > 1 else "it"
        return (
            f"Get {files}{self.by_hand} and upload {them} on the Data page, "
            f"or put {them} into {data_folder()}"
        )

    def read(self, sources: Sequence[Source]) -> Dataset:
        """Return the set in these files, however they were packed, if its pixels are right."""
        names = " with ".join(source.name for source in sources[:2])
        with members_of(sources) as members:
            try:
                dataset = self.parse(members)
            except PartlyThereError as error:
                raise PartlyThereError(f"{names} is only part of {self.title}: {error}.") from error
            except (*UNREADABLE, InputError) as error:
                raise damaged(names) from error
            except ValueError as error:
                raise InputError(f"{names} is not {self.title}: {error}.") from error
        if self.digest and dataset.pixel_digest != self.digest:
            raise InputError(f"The images in {names} differ from the published {self.title}.")
        return dataset

    def hand_in(self, uploads: Sequence[Upload]) -> None:
        """Take the set from a user's files, and save it alone in the data folder."""
        dataset = _handed_in[self.digest] = self.read(uploads)
        about: dict[str, Any] = {
            "name": dataset.name,
            "noun": dataset.traits.noun,
            **dataset.labels,
        }
        try:
            with staging() as folder:
                np.savez(folder / self._saved_copy.name, images=dataset.images, **about)
        except OSError as error:
            raise self._not_saved(error) from error
        finally:
            for extra in self.extras:
                with suppress(InputError):  # the files need not hold it
                    extra.hand_in(uploads)

    def _not_saved(self, error: OSError) -> NotSavedError:
        return NotSavedError(
            f"You can use {self.title} until the app stops, but it cannot be saved in "
            f"{data_folder()}: {cause_of(error)} Then upload it again."
        )

    @property
    def _saved_copy(self) -> Path:
        return data_folder() / f"handed-in-{self.digest[:12]}.npz"

    def _copies(self) -> list[Sequence[Source]]:
        """Return the ways of taking one path for each file from the data folder."""
        names = [(file.name, *file.other_names) for file in self.files]
        paths = [[data_folder() / name for name in options] for options in names]
        return [copy for copy in product(*paths) if all(map(os.path.exists, copy))]


@dataclass(frozen=True, kw_only=True)
class Unpinned(Published):
    """This set's copies differ in their pixels, so `parse` can check only their structure."""

    needed: Callable[[list[Member]], Mapping[str, Member]]  # the files that belong to it, by name
    saved_as: str

    def load(self) -> Dataset:
        return self._from_files()

    def is_here(self) -> bool:
        return bool(self._copies())

    def hand_in(self, uploads: Sequence[Upload]) -> None:
        """Take a set from uploads.

        The files themselves are saved, so that a later release can reread them.
        """
        self.read(uploads)
        packed = io.BytesIO()
        with members_of(uploads) as members, zipfile.ZipFile(packed, "w") as archive:
            for name, member in self.needed(members).items():
                try:  # `read` did not open it, if the set had been prepared before
                    archive.writestr(name, member.read())
                except UNREADABLE as error:
                    raise damaged(name) from error
        try:
            with staging() as folder:
                (folder / self.saved_as).write_bytes(packed.getbuffer())
        except OSError as error:
            _unsaved[self.saved_as] = Upload(self.saved_as, packed.getvalue())
            raise self._not_saved(error) from error

    def _copies(self) -> list[Sequence[Source]]:
        if self.saved_as in _unsaved:
            return [[_unsaved[self.saved_as]]]
        saved = data_folder() / self.saved_as
        copies = super()._copies()
        if os.path.exists(saved):  # noqa: PTH110
            copies.append([saved])
        return copies


_unsaved: dict[str, Upload] = {}
# By digest. They are public data, checked pixel by pixel, so every visitor may use them.
_handed_in: dict[str, Dataset] = {}


def stack_photos(
    photos: Mapping[tuple[str, ...], Member], count: int, size: tuple[int, int]
) -> tuple[list[tuple[str, ...]], Pixels]:
    """Return the keys in order, and their photos. They are read as they lie in the archive."""
    if len(photos) != count:
        kind = PartlyThereError if 0 < len(photos) < count else ValueError
        raise kind(f"it holds {len(photos):,} of the {count:,} photos")
    places = {key: place for place, key in enumerate(sorted(photos))}
    images = np.empty((count, *size), np.uint8)
    for key, member in photos.items():
        photo = load_photo(member.read())
        if photo.shape != size:
            raise ValueError(f"{member.name.name} has another size")
        images[places[key]] = photo
    return list(places), images
