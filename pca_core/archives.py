"""The files in an archive or a folder, read in memory."""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath


def read_members(
    path: Path, wanted: Callable[[PurePosixPath], bool]
) -> Iterator[tuple[PurePosixPath, bytes]]:
    """Name and content of each wanted file in a folder, a zip or a tar archive."""
    if path.is_dir():
        for file in path.rglob("*"):
            name = PurePosixPath(file.relative_to(path).as_posix())
            if file.is_file() and wanted(name):
                yield name, file.read_bytes()
    elif path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir() and wanted(name := PurePosixPath(entry.filename)):
                    yield name, zipped.read(entry)
    else:
        with tarfile.open(path) as tar:
            for member in tar:
                name = PurePosixPath(member.name)
                if member.isfile() and wanted(name) and (stream := tar.extractfile(member)):
                    yield name, stream.read()
