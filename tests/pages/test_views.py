"""Views make their data without Streamlit, so that another host can show it."""

import re
import subprocess
import sys

from pages.menu import FEATURES
from pca_core.runtime.paths import APP_FOLDER, PAGES

SCRIPT = """
import importlib, pathlib, sys
sys.modules["streamlit"] = None
for pattern in ("*/*_view.py", "*/payloads.py", "beyond/topics/*.py", "learn/labs/*.py"):
    for file in pathlib.Path("pages").glob(pattern):
        importlib.import_module(".".join(file.with_suffix("").parts))

from pages.explore.scatter_view import scatter_view
from pages.learn.chapter_view import chapter_view
from pages.view.choices import Choices
from pca_core import load_dataset

digits, choices = load_dataset("digits"), Choices({"x": "3", "xs": "1 2 6"})
(columns,) = scatter_view(digits, choices)
print(next(columns.columns[0][0].columns[0]).alt)
_, _, step, *_ = chapter_view("by-hand", digits, choices)
print(step.blocks[0].columns[1][-1].options["linked"]["xs"].value, choices.shown)
"""


def test_views_need_no_streamlit():
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=APP_FOLDER, capture_output=True, text=True
    )
    assert result.stdout.splitlines() == [
        "Images placed by weights 3 and 2, coloured by Digit",
        "1 2 6 {'x': '3'}",
    ], result.stderr


def test_a_lower_floor_names_no_feature_even_in_a_string():
    folders = "|".join({feature.folder for feature in FEATURES} | {"collect"})
    paths = "|".join(feature.path for feature in FEATURES if feature.path != "data")
    named = re.compile(rf"""["'](({folders})/|({paths})["'])""")
    for floor in ("site", "shell", "view", "browser", "server"):
        for file in (
            file for ending in ("py", "js") for file in (PAGES / floor).rglob(f"*.{ending}")
        ):
            code = re.sub(r"(#|//) .*", "", file.read_text("utf-8"))
            assert not named.search(code), file
