"""Views make their data without Streamlit, so that the static site can show it."""

import subprocess
import sys

from pages.browser.naming import all_eigenfaces
from pca_core.runtime.paths import APP_FOLDER

SCRIPT = """
import importlib, pathlib, sys
sys.modules["streamlit"] = None
imported = []
for pattern in ("*/*_view.py", "*/payloads.py", "beyond/topics/*.py", "learn/labs/*.py"):
    for file in pathlib.Path("pages").glob(pattern):
        imported.append(importlib.import_module(".".join(file.with_suffix("").parts)))

from pages.explore.scatter_view import scatter_view
from pages.learn.chapter_view import chapter_view
from pages.view.choices import Choices
from pca_core import load_dataset

digits, choices = load_dataset("digits"), Choices({"x": "3", "xs": "1 2 6"})
parts, *_ = scatter_view(digits, choices, print)
assert parts.names[0].startswith("explore/") and parts.options["linked"]["x"].value == 3
_, _, step, *_ = chapter_view("by-hand", digits, choices)
assert step.blocks[0].columns[1][-1].options["linked"]["xs"].value == "1 2 6"
assert choices.parameters["x"].in_browser and choices.link == {}
print(len(imported))
"""


def test_views_need_no_streamlit():
    result = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=APP_FOLDER, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 30


def test_a_small_basis_is_named_in_good_english():
    said = [all_eigenfaces(rank) for rank in (0, 1, 2)]
    assert said == ["the mean alone", "its one eigenface", "all of its 2 eigenfaces"]
