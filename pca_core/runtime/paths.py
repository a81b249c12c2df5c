"""Locate the app's files and the downloaded data sets."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from pca_core.images.archives import user_path
from pca_core.writing import unfinished_in

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the app inside the package; a clone has it beside the package.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_FOLDER / "assets"
PAGES = APP_FOLDER / "pages"


def data_folder() -> Path:
    """Return the folder of downloaded data sets. It may be missing or read-only."""
    folder = os.environ.get("EIGENFACES_DATA") or platformdirs.user_cache_dir("eigenfaces")
    return user_path(folder)


@contextmanager
def staging() -> Iterator[Path]:
    """Yield a folder whose files move into the data folder only if the block succeeds."""
    data_folder().mkdir(parents=True, exist_ok=True)
    with unfinished_in(data_folder()) as folder:
        yield folder
        for file in list(folder.iterdir()):
            file.chmod(0o644)  # a download is its owner's alone, and a service must read it
            file.replace(data_folder() / file.name)
