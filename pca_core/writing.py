"""Write to disk whole or not at all: first into a hidden folder, and from there into place."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pca_core.errors import InputError

UNFINISHED = ".eigenfaces-unfinished-"  # followed by the number of the process that is writing


def write(path: str | os.PathLike[str], content: bytes) -> None:
    """Write a file so that, if writing fails, an older file stays as it was."""
    target = Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for ~$name)
    try:
        if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
            target.write_bytes(content)
        else:
            _replace(target.resolve(), content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {cause_of(error)}") from error


def cause_of(error: OSError) -> str:
    """Explain a file error in the system's words, and say what to do about it."""
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return f"{error.strerror}. {'Make room, or use another disk' if is_full else 'Check the path'}."


@contextmanager
def unfinished_in(folder: Path) -> Iterator[Path]:
    """Yield a hidden folder, on the same disk, that lasts as long as the block."""
    clear_unfinished(folder)
    with tempfile.TemporaryDirectory(dir=folder, prefix=f"{UNFINISHED}{os.getpid()}-") as name:
        yield Path(name)


def clear_unfinished(folder: Path) -> None:
    """Remove what killed processes have left, but nothing that a living one is writing."""
    import psutil

    for left in folder.glob(f"{UNFINISHED}*"):
        process = left.name.removeprefix(UNFINISHED).partition("-")[0]
        if process.isdecimal() and not psutil.pid_exists(int(process)):
            shutil.rmtree(left, ignore_errors=True)


def _replace(target: Path, content: bytes) -> None:
    with unfinished_in(target.parent) as folder:
        new = folder / target.name
        with new.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # some disks say only now that they are full
        if target.exists():
            target.open("ab").close()  # raises if it is protected, which a rename would ignore
            shutil.copymode(target, new)
        new.replace(target)
