"""The first picture, which the bare address shows while Streamlit's own scripts still load."""

import json
from html import escape

from pages.browser import host
from pages.browser.parts import Parts, unseen
from pages.server.payloads import PREFIX, offer, with_imports
from pages.shared import set_picker
from pages.shared.choices import DEFAULT_K
from pca_core import Dataset

SCRIPT = "explore/js/opening.js"
NAMES = ("picker", "pictures", "readouts", "slider")


def main_parts(dataset: Dataset) -> Parts:
    return Parts("main", [*NAMES, "explore/sum"], dataset, layout="main")


def head() -> bytes:
    dataset, code = set_picker.opening_set(), f"{PREFIX}/code/"
    connection = unseen("connection", dataset, face=0, k=DEFAULT_K, defaultK=DEFAULT_K)
    options = escape(json.dumps([host.options_of(p) for p in (connection, main_parts(dataset))]))
    parts = [f"browser/js/parts/{name}.js" for name in ("connection", *NAMES)]
    scripts = with_imports(SCRIPT, *parts, "explore/js/sum.js")
    files = [offer(dataset) + name for name in ("manifest-0.json", "basis-0.bin", "face-0.json")]
    return "".join(
        [
            *(f'<link rel="modulepreload" href="{code}{name}">' for name in scripts),
            *(f'<link rel="preload" as="fetch" crossorigin href="{file}">' for file in files),
            f'<link rel="stylesheet" id="ef-opening" href="{code}explore/style.css"',
            f' data-parts="{options}">',
            f'<script type="module" async src="{code}{SCRIPT}"></script>',
        ]
    ).encode()
