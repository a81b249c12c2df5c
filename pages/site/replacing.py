"""Put a new site in the place of the last one, and leave every other file alone."""

from contextlib import suppress
from pathlib import Path

from pca_core import InputError, writing

MARKER = ".eigenfaces-site"  # lists the files that the export wrote, one a line
NO_JEKYLL = ".nojekyll"  # or GitHub Pages would leave out folders that start with _
HASHED_FOLDER = "????????????"  # named by twelve digits of a hash


def check_folder(folder: Path) -> None:
    """Refuse a folder that holds anything but a site. Hidden files do not count."""
    if not (folder / MARKER).exists() and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} has other files in it. Choose a new or empty folder.")


def replace_site(folder: Path, new: Path) -> None:
    """Move the files of `new` into `folder`, and delete those that only the last site had."""
    old_files = _last_sites_files(folder)
    new_files = _files_in(new)
    for name in sorted(new_files - old_files - {Path(NO_JEKYLL)}):
        in_the_way = (parent for parent in name.parents if (folder / parent).is_file())
        if taken := name if (folder / name).exists() else next(in_the_way, None):
            raise InputError(f"{folder / taken} is not the site’s own. Move it away.")

    # If the export is killed from here on, the next one knows the files of both sites.
    _write_marker(folder, old_files | new_files)
    # In this order, the folders that start with _ are complete before a page points to them.
    for name in sorted(new_files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (new / name).replace(folder / name)
    for name in old_files - new_files:
        (folder / name).unlink()
    for parent in sorted({up for name in old_files for up in name.parents[:-1]}, reverse=True):
        with suppress(OSError):  # it still holds files
            (folder / parent).rmdir()
    _write_marker(folder, new_files)


def _last_sites_files(folder: Path) -> set[Path]:
    """Return the files that the marker lists, as far as they are still in the folder."""
    if not (folder / MARKER).exists():
        return set()
    listed = set(map(Path, (folder / MARKER).read_text("utf-8").splitlines()))
    for name in [name for name in listed if len(name.parts) == 1 and (folder / name).is_dir()]:
        # A marker that lists a folder means the page in it, or its hashed files.
        pattern = f"{HASHED_FOLDER}/**/*" if name.name.startswith("_") else "index.html"
        listed |= {file.relative_to(folder) for file in (folder / name).glob(pattern)}
    return listed & _files_in(folder)


def _files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def _write_marker(folder: Path, names: set[Path]) -> None:
    writing.write(folder / MARKER, "\n".join(sorted(name.as_posix() for name in names)).encode())
