"""List the files in folders and archives, and then read them in memory."""

import io
import lzma
import math
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from pca_core.errors import InputError

MAX_UPLOADED_BYTES = 500 * 2**20
MAX_UNPACKED_BYTES = 2 * 2**30
MAX_ENTRIES = 50_000

# What the standard library raises for a damaged archive, or a kind of packing that it lacks.
UNREADABLE = (
    OSError,
    EOFError,
    NotImplementedError,
    UnicodeDecodeError,
    zlib.error,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
)
JUNK = {"__macosx", "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "icon\r"}
JUNK |= {"__pycache__", "site-packages", "node_modules"}  # programs' files, with many icons
ARCHIVE_SUFFIX = re.compile(r"(\.(zip|npz|tar|t?gz|t?bz2?|t?xz))+$", re.IGNORECASE)
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")  # most are zips, but hold no files of a set
ENCRYPTED = 0x1  # a flag of a zip entry
UTF8_NAME = 0x800  # another
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


Source = Path | Upload


@dataclass(frozen=True)
class Member:
    name: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]
    garbled: bool = False  # whether its name is in a code page that the archive does not state
    listed_crc: int | None = None  # a zip gives one

    def crc(self) -> int:
        """Return a checksum of the file's content."""
        return zlib.crc32(self.read()) if self.listed_crc is None else self.listed_crc

    def read(self) -> bytes:
        with self.open() as stream:
            return stream.read(self.size + 1)


@contextmanager
def members_of(sources: Sequence[Source]) -> Iterator[list[Member]]:
    """Yield every file that is not junk.

    Read them in this order, as a tar.gz is slow to go back in.
    """
    _check_uploaded(sum(len(s.content) for s in sources if isinstance(s, Upload)))
    with ExitStack() as stack:
        members = []
        unpacked = 0
        for source in sources:
            try:
                for count, member in enumerate(_list(source, stack, len(sources) > 1), 1):
                    unpacked += member.size
                    _check_unpacked(source, unpacked, count)
                    if not any(map(is_junk, member.name.parts)):
                        members.append(member)
            except UNREADABLE as error:
                raise damaged(source.name) from error
        yield members


def user_path(path: str | os.PathLike[str]) -> Path:
    """Return a path with ~ as the home folder.

    pathlib would raise for a name such as ~$photo.jpg.
    """
    return Path(os.path.expanduser(path))  # noqa: PTH111


def archive_stem(name: str) -> str:
    """Return an archive's name without its suffix: j.smith.tar.gz gives j.smith."""
    return ARCHIVE_SUFFIX.sub("", _name(name).name)


def damaged(name: str) -> InputError:
    return InputError(f"{name} is cut off, damaged or not readable. Copy or download it again.")


def too_large(size: int, limit: int) -> InputError:
    megabytes = f"{math.ceil(size / 2**20):,} MB, and the limit is {limit // 2**20} MB"
    return InputError(f"The file is {megabytes}. Save a smaller copy.")


def _check_uploaded(size: int) -> None:
    if size > MAX_UPLOADED_BYTES:
        raise InputError(
            f"The upload is {math.ceil(size / 2**20):,} MB, and the limit is "
            f"{MAX_UPLOADED_BYTES // 2**20} MB. Use fewer or smaller photos."
        )


def _check_unpacked(source: Source, size: int, entries: int) -> None:
    if size > MAX_UNPACKED_BYTES or entries > MAX_ENTRIES:
        limit = f"{MAX_ENTRIES:,} files" if entries > MAX_ENTRIES else "2 GB unpacked"
        raise InputError(f"{source.name} passes the limit of {limit}. Use fewer or smaller files.")


def is_junk(part: str) -> bool:
    hidden = part.startswith(".") and part != ".."
    return hidden or part.lower() in JUNK or part.endswith("Zone.Identifier")


def _list(source: Source, stack: ExitStack, one_of_several: bool) -> Iterator[Member]:
    if isinstance(source, Path) and source.is_dir():
        for file in filter(Path.is_file, source.rglob("*")):
            name = _name(file.relative_to(source).as_posix())
            yield Member(name, file.stat().st_size, partial(_open, file))
        return

    stream = stack.enter_context(_open(source))
    # Among several, an archive counts as a folder: alice.zip and bob.zip are two people.
    folder = archive_stem(source.name) if one_of_several else ""
    if stream.read(2) == b"PK" and not source.name.lower().endswith(SPREADSHEETS):
        zipped = zipfile.ZipFile(stream)
        for entry in zipped.infolist():
            if entry.flag_bits & ENCRYPTED:
                raise InputError(f"{source.name} has a password. Pack it again without one.")
            if entry.compress_type not in ZIP_METHODS:
                raise InputError(
                    f"{source.name} is packed by a method that cannot be unpacked here, such as "
                    "Deflate64, which Windows uses for large zips. Unpack it, and give the folder."
                )
            if not entry.filename.endswith(("/", "\\")):
                text, garbled = _zip_name(entry)
                opener = partial(zipped.open, entry)
                yield Member(_name(f"{folder}/{text}"), entry.file_size, opener, garbled, entry.CRC)
    elif stream.seek(0) == 0 and tarfile.is_tarfile(stream):
        tar = stack.enter_context(tarfile.TarFile.open(fileobj=stream, encoding="utf-8"))
        for item in filter(tarfile.TarInfo.isfile, tar):
            extract = cast(Callable[[], IO[bytes]], partial(tar.extractfile, item))
            yield Member(_name(f"{folder}/{item.name}"), item.size, extract)
    else:
        yield Member(_name(source.name), stream.seek(0, io.SEEK_END), partial(_open, source))


def _open(source: Source) -> IO[bytes]:
    return source.open("rb") if isinstance(source, Path) else io.BytesIO(source.content)


def _zip_name(entry: zipfile.ZipInfo) -> tuple[str, bool]:
    # macOS writes names in UTF-8 without saying so, and zipfile then reads them as code page 437.
    if not entry.flag_bits & UTF8_NAME:
        try:
            return entry.filename.encode("cp437").decode(), False
        except UnicodeError:
            return entry.filename, True
    return entry.filename, False


def _name(text: str) -> PurePosixPath:
    # Some Windows tools separate folders by backslashes.
    return PurePosixPath(printable(text.replace("\\", "/").lstrip("/")))


def printable(text: str) -> str:
    """Return a name that can be shown. A byte that is not text becomes a number."""
    return text.encode(errors="backslashreplace").decode()
