"""Check the rules for the source and the docs that the linters cannot hold."""

import re
from urllib.parse import unquote

import pytest

from pages.menu import FEATURES
from pca_core.runtime.paths import APP_FOLDER, PAGES

DOCUMENTS = [*APP_FOLDER.glob("*.md"), *APP_FOLDER.glob("docs/*.md")]


@pytest.mark.parametrize("floor", ["site", "shell", "view", "browser", "server"])
def test_a_lower_floor_names_no_feature_even_in_a_string(floor):
    folders = "|".join({feature.folder for feature in FEATURES} | {"collect"})
    paths = "|".join(feature.path for feature in FEATURES if feature.path != "data")
    named = re.compile(rf"""["']({folders})/|["']({paths})["']""")
    for file in [*(PAGES / floor).rglob("*.py"), *(PAGES / floor).rglob("*.js")]:
        code = re.sub(r"(#|//) .*", "", file.read_text("utf-8"))
        assert not named.search(code), file


def test_no_style_asks_every_element_about_all_its_siblings():
    """A chart's markers are siblings, so the work would grow with the square of their number."""
    for file in PAGES.rglob("*.css"):
        assert not re.search(r"~\s*[*:]", file.read_text("utf-8")), file


def anchors(document):
    """Return the anchors of a document's headings, as GitHub makes them."""
    headings = re.findall(r"^#+ (.+)", document.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda document: document.name)
def test_every_link_in_the_docs_leads_somewhere(document):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", document.read_text("utf-8")):
        path, _, anchor = unquote(link).partition("#")
        target = document.parent / path if path else document
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_a_checkout_has_the_same_line_ends_on_every_system():
    assert "* text=auto eol=lf" in (APP_FOLDER / ".gitattributes").read_text("utf-8").splitlines()
