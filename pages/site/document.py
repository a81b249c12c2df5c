"""Write the HTML document round the static site's pages, for a folder or for one file."""

import base64
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template

from pages.browser import naming
from pages.server.browser_code import CODE, PREFIX, styles_in
from pages.site.files import PLOTLY
from pages.site.rendering import tag
from pages.view import charts
from pca_core import Dataset
from pca_core.datasets import varied
from pca_core.faces.alignment import find_frame
from pca_core.runtime.hosting import HOSTED
from pca_core.runtime.paths import ASSETS

CODE_FOLDER = f"{PREFIX}/code/"
START = "site/js/site.js"
SHELL = Template(Path(__file__).with_name("shell.html").read_text("utf-8"))


def document(
    pages: Mapping[str, Mapping[str, object]],
    sets: Sequence[Dataset],
    loading: str,
    invitation: str = "",
    contents: str = "",
) -> str:
    """Return the document. `loading` says where the files are, and `contents` may hold them."""
    titles = {dataset.name: naming.title(dataset) for dataset in sets}
    is_own = sets[0].name == HOSTED and find_frame(sets[0])
    for_photos = varied.NAME if varied.NAME in titles and not is_own else sets[0].name
    site = {
        "pages": pages,
        "sets": list(titles),
        "forPhotos": for_photos,
        "plotly": PLOTLY,
        "chartConfig": charts.CONFIG,
        "isOneFile": bool(contents),
    }
    pictures = {
        name: data_address((ASSETS / f"{name}.svg").read_bytes(), "image/svg+xml")
        if contents
        else f"{name}.svg"
        for name in ("icon", "logo")
    }
    return SHELL.substitute(
        pictures,
        loading=loading,
        look="one-file" if contents else "",
        old_browsers=CODE["server/js/old-browsers.js"].decode(),
        styles=b"".join(CODE[name] for name in ("site/style.css", *styles_in("view"))).decode(),
        site=json_in_html(site),
        links="".join(
            tag("a", str(page["title"]), href=f"./{path}/".replace("//", "/"))
            for path, page in pages.items()
        ),
        sets="".join(tag("option", title, value=name) for name, title in titles.items()),
        invitation=invitation,
        contents=contents,
    )


def json_in_html(value: object) -> str:
    return json.dumps(value).replace("<", "\\u003c")


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
