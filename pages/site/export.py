"""`eigenfaces --site`: writes the features out as a folder that any static host can serve."""

import gzip
import hashlib
import json
from collections.abc import Callable, Sequence
from importlib.resources import files as package_files
from pathlib import Path
from string import Template

from threadpoolctl import threadpool_limits

from pages.browser import naming
from pages.menu import FEATURES
from pages.server.payloads import CODE, PREFIX, styles_in, with_imports
from pages.site import replacing
from pages.site.files import PLOTLY, Files
from pages.site.page_files import write_page
from pages.site.rendering import tag
from pages.view import charts, inline
from pages.view.feature import EVERY_SECTION
from pca_core import Dataset, InputError, writing
from pca_core.datasets import varied
from pca_core.runtime import worker
from pca_core.runtime.paths import ASSETS

CODE_FOLDER = f"{PREFIX}/code/"
SHELL = Template(Path(__file__).with_name("shell.html").read_text("utf-8"))


def write_site(
    folder: Path, sets: Sequence[Dataset], url: str | None, report: Callable[[str], object]
) -> None:
    """The site opens on the first set. The old site stays whole until the new one is complete."""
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
    folder: Path, sets: Sequence[Dataset], report: Callable[[str], object]
) -> dict[str, dict[str, object]]:
    """By path. Pages of experiments, which take half of the time, get a core of their own."""
    planned = [(feature, feature.site) for feature in FEATURES if feature.site]
    pages = {}
    with worker.second_process() as helper:
        begun = {
            feature.path: helper.submit(write_page, feature, plan, sets[:1], folder)
            for feature, plan in planned
            if EVERY_SECTION in plan.first_set_only
        }
        for number, (feature, plan) in enumerate(planned, 1):
            report(f"Writing page {number} of {len(planned)}: {feature.title}")
            job = begun.get(feature.path)
            written = job.result() if job else write_page(feature, plan, sets, folder)
            for remark in written.remarks:
                report(f"  {remark}")
            pages["" if number == 1 else feature.path] = written.facts
    return pages


def _write(
    folder: Path, sets: Sequence[Dataset], url: str | None, report: Callable[[str], object]
) -> None:
    pages = _pages(folder, sets, report)
    files = Files(folder)
    for name, content in CODE.items():
        files.write(CODE_FOLDER + name, content)
    # Its notice is at the head of the file.
    plotly = package_files("plotly").joinpath("package_data", "plotly.min.js").read_bytes()
    titles = {dataset.name: naming.title(dataset) for dataset in sets}
    site = {
        "pages": pages,
        "sets": list(titles),
        "forPhotos": next((name for name in ("host", varied.NAME) if name in titles), sets[0].name),
        "plotly": Files(folder).write(PLOTLY, gzip.compress(plotly, mtime=0)),
        "chartConfig": charts.CONFIG,
    }
    styles = styles_in("view")
    early = with_imports("site/js/site.js", "browser/js/rebuild.js")
    parts = {
        "site": json.dumps(site).replace("<", "\\u003c"),
        "code": CODE_FOLDER,
        "rescue": CODE["site/js/rescue.js"].decode(),
        "old_browsers": CODE["server/js/old-browsers.js"].decode(),
        "styles": b"".join(CODE[name] for name in ("site/style.css", *styles)).decode(),
        "early": "".join(
            f'<link rel="modulepreload" href="{CODE_FOLDER}{name}">' for name in early
        ),
        "links": "".join(
            tag("a", str(page["title"]), href=f"./{path}/".replace("//", "/"))
            for path, page in pages.items()
        ),
        "sets": "".join(tag("option", title, value=name) for name, title in titles.items()),
        "invitation": inline.qr_code(url) if url else "",
    }
    for path in pages:
        page = SHELL.substitute(parts, base="../" if path else "./")
        files.write(f"{path}/index.html".lstrip("/"), page.encode())
    for name in ("icon.svg", "logo.svg"):
        files.write(name, (ASSETS / name).read_bytes())
    addresses = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    about = {
        "version": hashlib.sha256(" ".join(addresses).encode()).hexdigest()[:12],
        "shell": [f"./{address}".removesuffix("index.html") for address in files.needed],
    }
    files.write(replacing.NO_JEKYLL, b"")
    files.write(
        "offline.js", f"const SITE = {json.dumps(about)};\n".encode() + CODE["site/js/offline.js"]
    )
