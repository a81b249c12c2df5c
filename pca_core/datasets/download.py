"""Fetch a published set into the data folder, when a user asks for it."""

import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from pca_core.datasets.published import File, MissingSetError, Published
from pca_core.errors import InputError
from pca_core.runtime.paths import staging

TIMEOUT_SECONDS = 30.0  # of silence
CHUNK_BYTES = 2**18

# Told a file's bytes so far, and its bytes in all (0 if the server does not say).
Report = Callable[[int, int], object]


def download(published: Published, report: Report = lambda *_: None) -> None:
    """Download a set's files and check them. Either all of them arrive, or none does."""
    try:
        with staging() as folder:
            published.read([_fetch(file, folder, report) for file in published.files])
    except OSError as error:
        problem = f"The data folder cannot be written to ({error.strerror})."
        raise MissingSetError(f"{problem} {published.remedy()}") from error
    except InputError as error:
        raise MissingSetError(f"The download failed. {error} {published.remedy()}") from error


def _fetch(file: File, folder: Path, report: Report) -> Path:
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    problems = []
    for address in file.addresses:
        downloader = pooch.HTTPDownloader(_Progress(report), CHUNK_BYTES, timeout=TIMEOUT_SECONDS)
        try:
            path = Path(
                pooch.retrieve(address, file.known_hash, file.name, folder, downloader=downloader)
            )
            if file.known_hash or path.suffix == ".csv" or _is_archive(path):
                return path
            path.unlink()
            problem = "sent something other than the file"
        except requests.HTTPError as error:
            problem = f"answered with {str(error).partition(' for url')[0]}"
        except requests.exceptions.ChunkedEncodingError:
            problem = "broke off"
        except requests.RequestException:
            problem = "cannot be reached, or has stopped answering"
        except ValueError:
            problem = "sent something other than the file"
        problems.append(f"{urlsplit(address).hostname} {problem}.")
    raise InputError(" ".join(problems))


def _is_archive(path: Path) -> bool:
    return zipfile.is_zipfile(path) or tarfile.is_tarfile(path)


@dataclass
class _Progress:
    """This has the methods that pooch expects of a progress bar."""

    report: Report
    total: int = 0
    done: int = 0

    def update(self, size: int) -> None:
        self.done += size
        self.report(min(self.done, self.total or self.done), self.total)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        """Do nothing, because there is nothing to tidy up."""
