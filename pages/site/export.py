"""`eigenfaces --site`: writes the features out as a folder that any static host can serve."""

import gzip
import json
import shutil
from collections.abc import Callable, Sequence
from importlib.resources import files as package_files
from pathlib import Path
from string import Template

from pages.browser import naming
from pages.menu import FEATURES
from pages.server.payloads import CODE, PREFIX, styles_in, with_imports
from pages.shared import charts, inline
from pages.site.files import PACKED, Files
from pages.site.plan import LOCAL, PLANS
from pages.site.rendering import tag
from pages.site.states import index_of
from pca_core import Dataset, InputError, writing
from pca_core.runtime.paths import ASSETS

MARKER = ".eigenfaces-site"  # lists what the export made, which is all that it ever replaces
NO_JEKYLL = ".nojekyll"  # or GitHub Pages would leave out folders that start with _
SHELL = Template(Path(__file__).with_name("shell.html").read_text("utf-8"))


def write_site(
    folder: Path, sets: Sequence[Dataset], url: str | None, report: Callable[[str], object]
) -> None:
    """The site opens on the first set. The old site stays whole until the new one is complete."""
    try:
        made = (folder / MARKER).read_text().split() if (folder / MARKER).exists() else []
        # Hidden files, such as a repository's, are nobody's content.
        if not made and any(folder.glob("[!.]*")):
            raise InputError(f"{folder} has other files in it. Choose a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        with writing.unfinished_in(folder) as unfinished:
            _write(Files(unfinished / "new"), sets, url, report)
            _swap(folder, made, unfinished / "new", unfinished / "old")
    except OSError as error:
        cause = writing.cause_of(error)
        raise InputError(f"The site cannot be written to {folder}: {cause}") from error


def _swap(folder: Path, made: list[str], new: Path, old: Path) -> None:
    """Move what the last export `made` from `folder` to `old`, and all of `new` into its place."""
    names = sorted(path.name for path in new.iterdir())
    replaced = {*made, NO_JEKYLL}
    if taken := [name for name in names if name not in replaced and (folder / name).exists()]:
        raise InputError(f"{folder / taken[0]} is not the site’s own. Move it away.")
    writing.write(folder / MARKER, "\n".join(sorted({*made, *names})).encode())
    old.mkdir()
    for path in [path for path in folder.iterdir() if path.name in replaced]:
        shutil.move(path, old)
    for name in names:
        shutil.move(new / name, folder)


def _write(
    files: Files, sets: Sequence[Dataset], url: str | None, report: Callable[[str], object]
) -> None:
    features, code = [f for f in FEATURES if f.path in PLANS], f"{PREFIX}/code/"
    pages = {}
    for number, feature in enumerate(features, 1):
        report(f"Writing page {number} of {len(features)}: {feature.title}")
        indexes = {}
        for dataset in sets:
            if index := index_of(feature, dataset, dataset is sets[0], files):
                indexes[dataset.name] = files.json(json.dumps(index))
        sheets = [code + name for name in styles_in(feature.path.replace("-", "_"))]
        path = "" if feature is features[0] else feature.path
        pages[path] = {"title": feature.title, "indexes": indexes, "sheets": sheets}

    for name, content in CODE.items():
        files.write(code + name, content)
    # Its notice is at the head of the file.
    plotly = package_files("plotly").joinpath("package_data", "plotly.min.js").read_bytes()
    titles = {dataset.name: naming.title(dataset) for dataset in sets}
    site = {
        "pages": pages,
        "sets": list(titles),
        "forPhotos": next((n for n in ("host", "london-aligned") if n in titles), "orl-aligned"),
        "local": LOCAL,
        "plotly": files.write(f"{PACKED}/plotly.min.js", gzip.compress(plotly, mtime=0)),
        "chartConfig": charts.CONFIG,
    }
    styles = [name for name in styles_in("shared") if "internals" not in name]
    early = with_imports("site/js/site.js", "browser/js/rebuild.js")
    parts = {
        "site": json.dumps(site).replace("<", "\\u003c"),
        "code": code,
        "old_browsers": CODE["server/js/old-browsers.js"].decode(),
        "styles": b"".join(CODE[name] for name in ("site/style.css", *styles)).decode(),
        "early": "".join(f'<link rel="modulepreload" href="{code}{name}">' for name in early),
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
    files.write(NO_JEKYLL, b"")
    about = {
        "version": files.digest.hexdigest()[:12],
        "pages": [f"./{p}/".replace("//", "/") for p in pages],
    }
    files.write(
        "offline.js", f"const SITE = {json.dumps(about)};\n".encode() + CODE["site/js/offline.js"]
    )
