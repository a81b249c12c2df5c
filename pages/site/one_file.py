"""Pack the static site's first page into one HTML file that needs no server.

Its files get addresses on an impossible domain. An import map leads from there to the scripts,
and `js/packed.js` answers for all the rest.
"""

import posixpath
import re

from pages.browser.encoding import text_of
from pages.menu import FEATURES
from pages.server.browser_code import CODE
from pages.site.document import CODE_FOLDER, START, data_address, document, json_in_html
from pages.site.page_files import write_page
from pages.site.rendering import tag
from pages.site.states import Scope
from pca_core import Dataset, InputError
from pca_core.exports.excerpts import excerpts_of

MOST_BYTES = 25_000_000
NOWHERE = "https://one-file.invalid/"
# So that the browser itself sees to it that nothing leaves the page.
POLICY = "default-src data: blob: 'unsafe-inline'"
SHARED_STYLES = "browser/style.css"
COLOUR_SCALE = "browser/scale.json"


def one_file(dataset: Dataset) -> str:
    """Return the page for a set, with as many and as large pictures as the limit allows."""
    for excerpt in excerpts_of(dataset):
        if len((html := _packed(excerpt)).encode()) <= MOST_BYTES:
            return html
    raise InputError(f"The set’s labels alone pass the limit of {MOST_BYTES // 10**6} MB.")


def _packed(dataset: Dataset) -> str:
    feature = FEATURES[0]
    assert feature.site
    files = {CODE_FOLDER + COLOUR_SCALE: CODE[COLOUR_SCALE]}
    page = write_page(
        feature, feature.site, [dataset], files, Scope(pages=(), sets=(dataset.name,))
    )

    folders = ("browser/", "site/", f"{feature.folder}/")
    scripts = [name for name in CODE if name.startswith(folders) and name.endswith(".js")]
    imports = {_address(name): data_address(_script(name), "text/javascript") for name in scripts}
    loading = [
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        f'<base href="{NOWHERE}">',
        tag("script", json_in_html({"imports": imports}), type="importmap"),
        tag("script", CODE["site/js/packed.js"].decode()),
        tag("script", f'import "{_address(START)}";', type="module"),
    ]
    contents = [
        tag("script", text_of(content), type="text/plain", id=NOWHERE + address)
        for address, content in files.items()
    ]
    contents.append(
        tag("template", tag("style", _with_imported_styles(SHARED_STYLES)), id="part-styles")
    )
    return document({"": page.facts}, [dataset], "\n".join(loading), contents="\n".join(contents))


def _address(name: str) -> str:
    return f"{NOWHERE}{CODE_FOLDER}{name}"


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(f"{name}/../{relative}")


def _script(name: str) -> bytes:
    """Return a module with whole addresses, because one in a data address has none of its own."""
    code = CODE[name].decode().replace("import.meta.url", f'"{_address(name)}"')
    relative = re.compile(r'(?<=from ")\.[^"]+(?=";$)', re.MULTILINE)
    return relative.sub(lambda found: _address(_beside(name, found[0])), code).encode()


def _with_imported_styles(name: str) -> str:
    imported = re.compile(r'@import "(.+)";')
    return imported.sub(lambda found: CODE[_beside(name, found[1])].decode(), CODE[name].decode())
