"""Write the features out as a folder that any web server can serve: `eigenfaces --site`."""

import gzip
import hashlib
import json
from collections.abc import Callable, Sequence
from importlib.resources import files as package_files
from pathlib import Path

from threadpoolctl import threadpool_limits

from pages.menu import FEATURES
from pages.server.browser_code import CODE, with_imports
from pages.site import replacing
from pages.site.document import CODE_FOLDER, START, document
from pages.site.files import PLOTLY, Files, Folder
from pages.site.page_files import write_page
from pages.site.states import Scope
from pages.view import inline
from pages.view.feature import EVERY_SECTION
from pca_core import Dataset, InputError, writing
from pca_core.runtime import worker
from pca_core.runtime.paths import ASSETS


def write_site(
    folder: Path, sets: Sequence[Dataset], url: str | None, report: Callable[[str], object]
) -> None:
    """Write a site that opens on the first set. The old one stays whole until it is complete."""
    try:
        replacing.check_folder(folder)
        folder.mkdir(parents=True, exist_ok=True)
        # The experiments are many small problems, on which helper threads only wait for each other.
        with writing.unfinished_in(folder) as unfinished, threadpool_limits(1):
            _write(unfinished, sets, url, report)
            replacing.replace_site(folder, unfinished)
    except OSError as error:
        cause = writing.cause_of(error)
        raise InputError(f"The site cannot be written to {folder}: {cause}") from error


def _pages(
    folder: Folder, sets: Sequence[Dataset], report: Callable[[str], object]
) -> dict[str, dict[str, object]]:
    """Write the pages, and return their facts by path. Experiments get a core of their own."""
    planned = [(feature, feature.site) for feature in FEATURES if feature.site]
    scope = Scope(tuple(f.path for f, _ in planned), tuple(dataset.name for dataset in sets))
    pages = {}
    with worker.second_process() as helper:
        begun = {
            feature.path: helper.submit(write_page, feature, plan, sets[:1], folder, scope)
            for feature, plan in planned
            if EVERY_SECTION in plan.first_set_only
        }
        for number, (feature, plan) in enumerate(planned, 1):
            report(f"Writing page {number} of {len(planned)}: {feature.title}")
            job = begun.get(feature.path)
            written = job.result() if job else write_page(feature, plan, sets, folder, scope)
            for remark in written.remarks:
                report(f"  {remark}")
            pages["" if number == 1 else feature.path] = written.facts
    return pages


def _write(
    path: Path, sets: Sequence[Dataset], url: str | None, report: Callable[[str], object]
) -> None:
    folder = Folder(path)
    pages = _pages(folder, sets, report)
    files = Files(folder)
    for name, content in CODE.items():
        files.write(CODE_FOLDER + name, content)
    # Its notice is at the head of the file.
    plotly = package_files("plotly").joinpath("package_data", "plotly.min.js").read_bytes()
    Files(folder).write(PLOTLY, gzip.compress(plotly, mtime=0))
    early = "".join(
        f'<link rel="modulepreload" href="{CODE_FOLDER}{name}">' for name in with_imports(START)
    )
    for page in pages:
        loading = (
            f"<script>{CODE['site/js/rescue.js'].decode()}</script>"
            f'<base href="{"../" if page else "./"}">{early}'
            f'<script type="module" src="{CODE_FOLDER}{START}"></script>'
        )
        html = document(pages, sets, loading, invitation=inline.qr_code(url) if url else "")
        files.write(f"{page}/index.html".lstrip("/"), html.encode())
    for name in ("icon.svg", "logo.svg"):
        files.write(name, (ASSETS / name).read_bytes())
    addresses = sorted(file.relative_to(path).as_posix() for file in path.rglob("*"))
    about = {
        "version": hashlib.sha256(" ".join(addresses).encode()).hexdigest()[:12],
        "shell": [f"./{address}".removesuffix("index.html") for address in files.needed],
    }
    files.write(replacing.NO_JEKYLL, b"")
    files.write(
        "offline.js", f"const SITE = {json.dumps(about)};\n".encode() + CODE["site/js/offline.js"]
    )
